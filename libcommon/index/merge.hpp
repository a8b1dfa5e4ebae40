#pragma once
#include <string>
#include <vector>

#include "index/snapshot.hpp"

namespace reme {

// Takes out of `parts` those that are due to be merged: the small ones once they pile up, and any that is mostly dead.
std::vector<Part> take_parts_to_merge(std::vector<Part>& parts);

// One segment with the live notes of all the parts.
std::string merge_parts(const std::vector<Part>& parts);

}  // namespace reme
