#pragma once
#include <vector>

#include "search/query.hpp"

namespace reme {

struct PassageMatch {
    float bm25 = 0;
    float weight = 0;  // of the query's terms that it, or its note's head, holds
};

struct NoteMatch {
    float bm25 = 0;
    float user_bm25 = 0;  // without the assistant's passages
    float head_weight = 0;
};

// How well each passage and note of one part matches a query. Dead notes match nothing.
struct PartMatches {
    std::vector<PassageMatch> passages;
    std::vector<NoteMatch> notes;
};

std::vector<PartMatches> match(const Snapshot& snapshot, const Query& query);

}  // namespace reme
