#include "workspace/review_branches.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace reme {

std::size_t count_review_branches(const std::string& workspace_root) {
    const auto git = workspace_root + "/.git/";
    if (!is_folder(git)) return 0;
    Strings names = list_folder(git + std::string{review_references});
    const auto packed = read_file_if_any(git + "packed-refs").value_or("");
    for (const auto line : split_lines(packed))
        if (const auto at = line.find(review_references); at != std::string_view::npos)
            add_once(names, std::string{line.substr(at + review_references.size())});
    return names.size();
}

}  // namespace reme
