#pragma once
#include <functional>
#include <map>
#include <vector>

#include "search/ranking.hpp"

namespace reme {

// What the links of strong hits give to one note.
struct Gain {
    struct Lead {
        float weight;  // a passage that holds this much of the query
        float total;   // is lifted to this
    };

    float bonus = 0;
    std::vector<Lead> leads;

    // Sets the hit's `links` signal.
    void add_to(RankedPassage& hit) const;
};

// Whether the note has superseded text that holds this much of the query's weight.
using HasSuperseded = std::function<bool(NoteId, float weight)>;

// The hits have totals for scores, and `best_weight` is the most of the query that any passage holds.
std::map<NoteId, Gain> gains_from_links(const std::vector<RankedPassage>& strong_hits, float best_weight,
                                        const Snapshot& snapshot, const Links& links,
                                        const HasSuperseded& has_superseded);

}  // namespace reme
