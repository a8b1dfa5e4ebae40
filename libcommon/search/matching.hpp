#pragma once
#include <memory>
#include <span>
#include <vector>

#include "base/platform.hpp"
#include "search/query.hpp"
#include "search/similarity.hpp"

namespace reme {

struct PassageMatch {
    float bm25 = 0;
    float weight = 0;  // of the query's terms that it holds and its note's head does not
};

struct NoteMatch {
    float bm25 = 0;  // the mean of that with and that without the assistant's passages
    float head_weight = 0;
    float best_passage = 0;  // the highest of its passages' figures
    float best_weight = 0;
    float passage_sum = 0;  // of their BM25
    float best_meaning = 0;
    bool lacks_vector = false;  // for one of its passages
    float bound = 0;            // for the ranking to fill in
};

// How well each passage and note of one part matches a query. Dead notes match nothing.
struct PartMatches {
    std::span<const NoteRow> rows;
    std::span<PassageMatch> passages;
    std::span<NoteMatch> notes;
    std::shared_ptr<ZeroedMemory> memory;
};

std::vector<PartMatches> match(const Snapshot& snapshot, const Query& query, const Similarities* similarities);

}  // namespace reme
