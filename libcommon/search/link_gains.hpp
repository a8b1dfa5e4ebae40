#pragma once
#include <functional>
#include <map>
#include <vector>

#include "search/ranking.hpp"

namespace reme {

// What one note gains beyond its own words.
struct Gain {
    struct Lead {
        float weight;  // a passage that holds this much of the query
        float total;   // is lifted to this
    };

    float title = 0;  // for being named by the query
    float bonus = 0;  // from the links of strong hits
    std::vector<Lead> leads;

    // To the hit's `title` and `links` signals.
    void add_to(RankedPassage& hit) const;
};

// The hits have totals for scores, and `best_weight` is the most of the query that any passage holds.
std::map<NoteId, Gain> gains_from_links(const std::vector<RankedPassage>& strong_hits, float best_weight,
                                        const Snapshot& snapshot, const Links& links);

}  // namespace reme
