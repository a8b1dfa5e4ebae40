#pragma once
#include <string>
#include <vector>

#include "base/value.hpp"
#include "search/search.hpp"

namespace reme {

// For people and agents. A note's links are listed with its first hit alone.
std::string format_hits(const std::vector<Hit>& hits);

Value hit_record(const Hit& hit);

}  // namespace reme
