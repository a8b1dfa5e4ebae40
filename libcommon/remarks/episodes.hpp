#pragma once

#include "remarks/remarks.hpp"

namespace reme {

// Finds each problem whose fix the user confirmed. Its remarks are made to last, and those of the assistant are added.
void find_episodes(const std::vector<Turn>& turns, std::vector<Remark>& remarks);

}  // namespace reme
