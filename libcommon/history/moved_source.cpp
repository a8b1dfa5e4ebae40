#include "history/moved_source.hpp"

#include "history/trees.hpp"
#include "statements/statement.hpp"

namespace reme {

std::string path_with_quote(const Workspace& workspace, const std::string& source, const std::string& quote) {
    const auto is_another = [&](const std::string& path) {
        return workspace.has_file(path) && !contains(comparable(*workspace.read_text(path)), comparable(quote));
    };
    if (quote.empty() || !is_another(source)) return source;
    const auto moved = free_name(source, is_another);
    return workspace.has_file(moved) ? moved : source;
}

}  // namespace reme
