#include "sync/conflict_copies.hpp"

#include "base/files.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

void look_into(const Workspace& workspace, const std::string& prefix, Strings& found) {
    for (const auto& name : list_folder(workspace.root + "/" + prefix)) {
        const auto path = prefix + name;
        const auto file = workspace.root + "/" + path;
        if (is_conflict_copy(name))
            found.push_back(path);
        else if (!is_symbolic_link(file) && is_folder(file) && path != ".git/objects" &&
                 path != workspace.folders.metadata && path != ".stversions")
            look_into(workspace, path + "/", found);
    }
}

}  // namespace

Strings find_conflict_copies(const Workspace& workspace) {
    Strings found;
    look_into(workspace, {}, found);
    return found;
}

}  // namespace reme
