#include "workspace/git_files.hpp"

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

// The commit of each reference in one folder, such as "refs/heads/", by the reference's full name.
std::map<std::string, std::string> references_in(const std::string& git_folder, const std::string& folder) {
    std::map<std::string, std::string> commits;
    const auto packed = read_file_if_any(git_folder + "/packed-refs").value_or("");
    for (const auto line : split_lines(packed))
        if (const auto fields = split(line, ' '); fields.size() == 2 && fields[1].starts_with(folder))
            commits[std::string{fields[1]}] = fields[0];
    for (const auto& name : list_folder(git_folder + "/" + folder))
        if (const auto file = git_folder + "/" + (folder + name); !is_folder(file) && !name.ends_with(".lock"))
            commits[folder + name] = trim(read_file_if_any(file).value_or(""));
    return commits;
}

std::optional<Checkout> own_checkout(const std::string& root) {
    const auto checkout = exists(root + "/.git") ? find_checkout(root) : std::nullopt;
    return checkout && checkout->root == root ? checkout : std::nullopt;
}

}  // namespace

std::size_t count_review_branches(const std::string& workspace_root) {
    const auto checkout = own_checkout(workspace_root);
    return checkout ? references_in(checkout->common_git_folder, std::string{review_references}).size() : 0;
}

std::string history_position(const std::string& workspace_root) {
    const auto checkout = own_checkout(workspace_root);
    if (!checkout) return {};
    std::string position{trim(read_file(checkout->git_folder + "/HEAD"))};
    if (constexpr std::string_view pointer = "ref: "; position.starts_with(pointer)) {
        const auto branch = position.substr(pointer.size());
        position = references_in(checkout->common_git_folder, branch.substr(0, branch.rfind('/') + 1))[branch];
    }
    for (const auto& [name, commit] : references_in(checkout->common_git_folder, std::string{review_references}))
        position += " " + commit;
    return position;
}

}  // namespace reme
