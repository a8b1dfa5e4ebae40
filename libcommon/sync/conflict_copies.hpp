#pragma once
#include "workspace/workspace.hpp"

namespace reme {

// Those that Dropbox or Syncthing has left anywhere in the workspace, its repository included.
Strings find_conflict_copies(const Workspace& workspace);

}  // namespace reme
