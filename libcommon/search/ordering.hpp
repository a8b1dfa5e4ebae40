#pragma once

#include "search/hit_reader.hpp"
#include "search/newer.hpp"

namespace reme {

// Reads the best of the ranked passages, and puts them in their final order. A line that no longer stands comes after
// its successor, and among the lines on the best hit's matter the newer leads. Scores still fall down the list.
std::vector<Hit> order_hits(const std::vector<RankedPassage>& ranked, const Query& query, const SearchRequest& request,
                            const Snapshot& snapshot, HitReader& reader);

}  // namespace reme
