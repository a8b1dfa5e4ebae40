#pragma once
#include <functional>
#include <vector>

#include "search/query.hpp"

namespace reme {

struct RankedPassage {
    NoteId note;
    std::uint32_t passage = 0;  // within the note
    float score = 0;            // from 0 to 1
    float keyword = 0;          // its own BM25
};

struct RankingRequest {
    std::size_t limit = 0;
    bool one_for_each_note = false;
    std::function<bool(NoteId)> accepts;  // every note, if empty
};

// The best passages, best first. Ties go by path and line.
std::vector<RankedPassage> rank(const Snapshot& snapshot, const Query& query, const RankingRequest& request);

}  // namespace reme
