#pragma once
#include "cli/command.hpp"

namespace reme {

// Moves config=FILE and settings such as workspace_dir=DIR from the operands to where the flags put them. Operands
// before `first` are left alone.
void take_settings(Arguments& arguments, std::size_t first);

}  // namespace reme
