#include "search/similarity.hpp"

#include "index/key_table.hpp"

namespace reme {

std::optional<Similarities> measure_similarities(const Snapshot& snapshot, const VectorStore& store,
                                                 const Vector& query) {
    const auto [keys, cosines] = store.scan(query);
    const KeyTable table{keys};
    Similarities similarities;
    std::vector<float> live;
    for (const auto& part : snapshot.parts) {
        const auto wanted = part.segment->passage_keys();
        const auto rows = part.segment->notes();
        auto& found = similarities.cosines.emplace_back(wanted.size(), Similarities::absent);
        for (std::uint32_t note = 0; note < part.segment->note_count(); ++note) {
            if (!part.is_live(note)) continue;
            for (std::size_t i = rows[note].first_passage;
                 i < std::min<std::size_t>(rows[note + 1].first_passage, wanted.size()); ++i)
                if (const auto row = table.find(wanted[i])) live.push_back(found[i] = cosines[*row]);
        }
    }
    if (live.empty()) return std::nullopt;

    // The floor is the hundredth best, or in a small workspace the median.
    const auto floor = live.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(live.size() / 2, 100));
    std::nth_element(live.begin(), floor, live.end(), std::greater{});
    similarities.best = *std::max_element(live.begin(), floor + 1);
    similarities.floor = std::max(0.0F, std::min(*floor, 0.9F * similarities.best));
    if (similarities.best <= similarities.floor) return std::nullopt;
    return similarities;
}

}  // namespace reme
