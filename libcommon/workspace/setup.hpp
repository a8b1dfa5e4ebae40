#pragma once
#include <optional>
#include <string>

#include "workspace/workspace.hpp"

namespace reme {

// Makes the workspace's folders and state. Changes nothing that is already there.
void lay_out(const Workspace& workspace);

// Has a repository that encloses a workspace named .reme ignore it, through git's private exclude file. Returns that
// file if it was changed.
std::optional<std::string> ignore_in_enclosing_repository(const Workspace& workspace);

}  // namespace reme
