#pragma once
#include <string>

#include "changes/draft.hpp"
#include "changes/unit.hpp"

namespace reme {

// The note that already has the unit's name and is open to its project, else a free path for one. Where another
// project has taken the name, the path gains this project's.
std::string path_for(const Unit& unit, Draft& draft);

}  // namespace reme
