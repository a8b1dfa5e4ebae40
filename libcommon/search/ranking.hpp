#pragma once
#include <cstdint>
#include <functional>
#include <vector>

#include "graph/links.hpp"
#include "search/matching.hpp"

namespace reme {

// What a passage's rank is made of. The first eight are added up, and the sum is multiplied by `voice`.
struct Signals {
    float passage = 0;     // its own BM25, as a share of the best passage's
    float meaning = 0;     // the nearness of its vector to the query's, and that of its note's nearest
    float neighbours = 0;  // those two for the passages around it: an answer follows its question
    float note = 0;        // its note's BM25, half of it without the assistant's words
    float title = 0;       // the query's words in the note's name, description and tags
    float speaker = 0;     // the query names who speaks
    float date = 0;        // the query names the note's time
    float links = 0;       // a strong hit links to the note, or the note is the digest of a strong hit
    float voice = 1;       // less for the assistant's words, and for a message that only asks

    float total() const { return (passage + meaning + neighbours + note + title + speaker + date + links) * voice; }
};

struct RankedPassage {
    NoteId note;
    std::uint32_t passage = 0;  // within the note
    float score = 0;            // from 0 to 1
    float keyword = 0;          // its own BM25
    float weight = 0;           // of the query's terms that it holds
    std::optional<float> similarity;
    Signals signals;
    PassageKind kind = PassageKind::text;

    bool is_superseded() const { return kind == PassageKind::superseded; }
};

struct RankingRequest {
    std::size_t limit = 0;
    bool one_for_each_note = false;
    std::function<bool(NoteId)> accepts;  // every note, if empty
    std::function<bool(NoteId, std::uint32_t)> accepts_passage;
    const Similarities* similarities = nullptr;
    bool trusts_assistant = false;
    bool prune = true;  // off only to test that it changes nothing
};

// The best passages, best first, with superseded text last. Ties go to the newer note, then by path and line.
// After them comes the best passage of any of the five best notes that has none among them.
std::vector<RankedPassage> rank(const Snapshot& snapshot, const Links& links, const Query& query,
                                const RankingRequest& request);

}  // namespace reme
