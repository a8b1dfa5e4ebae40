#pragma once
#include "search/ranking.hpp"

namespace reme {

// For a search with no query: the first passage of each note that the request accepts. The newest note comes first, and
// those without a date last, by their paths.
std::vector<RankedPassage> list_newest(const Snapshot& snapshot, const RankingRequest& request);

}  // namespace reme
