#pragma once
#include <string>
#include <vector>

#include "index/snapshot.hpp"

namespace reme {

struct TagCount {
    std::string tag;
    std::size_t notes = 0;
};

// The most used first. Spellings that differ only in case count as one.
std::vector<TagCount> count_tags(const Snapshot& snapshot);

}  // namespace reme
