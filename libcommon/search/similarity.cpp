#include "search/similarity.hpp"

#include "vectors/local_model.hpp"

namespace reme {
namespace {

constexpr std::size_t counted_passages = 100;
constexpr float least_likeness = 0.2F;  // below it, texts are alike only by chance
constexpr float least_best = 0.3F;      // among many passages, one gets this far by chance

}  // namespace

Similarities measure_similarities(const Snapshot& snapshot, const VectorStore::Scan& scan, const Embedder& embedder,
                                  const std::function<bool(NoteId)>& accepts) {
    Similarities similarities;
    std::vector<float> highest;  // a heap with its lowest on top
    std::size_t count = 0;
    const auto note_down = [&](float cosine) {
        if (++count > counted_passages + 1) {
            if (cosine <= highest.front()) return;
            std::ranges::pop_heap(highest, std::greater{});
            highest.pop_back();
        }
        highest.push_back(cosine);
        std::ranges::push_heap(highest, std::greater{});
    };
    for (std::uint32_t number = 0; number < snapshot.parts.size(); ++number) {
        const Part& part = snapshot.parts[number];
        const auto wanted = part.segment->passage_keys();
        const auto rows = part.segment->notes();
        auto& found = similarities.cosines.emplace_back(wanted.size(), Similarities::absent);
        for (std::uint32_t note = 0; note < part.segment->note_count(); ++note) {
            if (!part.is_live(note) || (accepts && !accepts({number, note}))) continue;
            for (std::size_t i = rows[note].first_passage;
                 i < std::min<std::size_t>(rows[note + 1].first_passage, wanted.size()); ++i) {
                if (const auto cosine = scan.cosine_of(wanted[i]))
                    note_down(found[i] = *cosine);
                else if (wanted[i] == no_passage_key)
                    found[i] = Similarities::blank;
                else
                    similarities.is_complete = false;
            }
        }
    }
    if (highest.empty()) return similarities;

    // The floor is the hundredth best, or in a small workspace the median.
    std::ranges::sort(highest, std::greater{});
    const float floor = highest[std::min(count / 2, counted_passages)];
    similarities.best = highest.front();
    similarities.best_likeness = embedder.likeness(similarities.best);
    const float least = is_local_space(embedder.space) ? embedder.cosine_at(least_likeness) : 0;
    similarities.floor = std::max(least, std::min(floor, 0.9F * similarities.best));
    if (is_local_space(embedder.space) && similarities.best_likeness < least_best) {
        similarities.floor = similarities.best;
        similarities.best_likeness = 0;
    }
    return similarities;
}

}  // namespace reme
