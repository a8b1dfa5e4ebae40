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

    static constexpr float absent = -2;

    std::optional<float> of(std::size_t part, std::size_t passage) const {
        return cosines[part][passage] == absent ? std::nullopt : std::optional{cosines[part][passage]};
    }

    // From 0 at the floor to 1 for the best.
    float standing(std::size_t part, std::size_t passage) const {
        return std::max(0.0F, cosines[part][passage] - floor) / (best - floor);
    }
};

// Nothing if no passage has a vector.
std::optional<Similarities> measure_similarities(const Snapshot& snapshot, const VectorStore& store,
                                                 const Vector& query);

}  // namespace reme
