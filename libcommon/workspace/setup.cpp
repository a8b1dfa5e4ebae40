#include "workspace/setup.hpp"

#include "base/path.hpp"
#include "workspace/project.hpp"
#include "workspace/state.hpp"

namespace reme {

void lay_out(const Workspace& workspace) {
    State{workspace}.prepare();
    const Folders& folders = workspace.folders;
    for (const auto& folder : {folders.daily, folders.resource, folders.digest + "/personal",
                               folders.digest + "/procedure", folders.digest + "/wiki"})
        make_folders(workspace.file(folder));
    make_ignored_folder(workspace.file(folders.session));
}

std::optional<std::string> ignore_in_enclosing_repository(const Workspace& workspace) {
    const auto checkout = find_checkout(parent_of(workspace.root));
    if (!checkout || file_name(workspace.root) != ".reme") return std::nullopt;
    auto exclude = checkout->common_git_folder + "/info/exclude";
    const auto rules = read_file_if_any(exclude).value_or("");
    if (has(split_lines(rules), ".reme/")) return std::nullopt;
    append_lines(exclude, ".reme/\n");
    return exclude;
}

}  // namespace reme
