#pragma once
#include <optional>
#include <vector>

#include "index/snapshot.hpp"
#include "vectors/store.hpp"

namespace reme {

// How near each passage's vector is to a query's.
struct Similarities {
    std::vector<std::vector<float>> cosines;  // for each part and passage; `absent` where it has no vector
    float best = 0;
    float floor = 0;  // models differ in their range, so only what stands above this one counts
    float best_likeness = 0;
    bool is_complete = true;  // every passage that says something has a vector

    static constexpr float absent = -2;
    static constexpr float blank = -3;  // it has nothing to embed

    bool lacks_vector(std::size_t part, std::size_t passage) const { return cosines[part][passage] == absent; }

    std::optional<float> of(std::size_t part, std::size_t passage) const {
        return cosines[part][passage] <= absent ? std::nullopt : std::optional{cosines[part][passage]};
    }

    // From 0 at the floor to 1 for the best.
    float standing(std::size_t part, std::size_t passage) const {
        return cosines[part][passage] <= floor ? 0 : (cosines[part][passage] - floor) / (best - floor);
    }
};

// Only the notes that are accepted set the floor and the best.
Similarities measure_similarities(const Snapshot& snapshot, const VectorStore::Scan& scan, const Embedder& embedder,
                                  const std::function<bool(NoteId)>& accepts);

}  // namespace reme
