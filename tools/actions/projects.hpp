#pragma once
#include "cli/tool.hpp"

namespace reme {

// The verb projects of reme-memory: it lists them, or with operands renames or merges one.
Exit manage_projects(const Tool& tool);

}  // namespace reme
