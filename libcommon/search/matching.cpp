#include "search/matching.hpp"

#include "index/postings.hpp"

namespace reme {
namespace {

// BM25's part for how often a term occurs in a text of some length.
class Saturation {
public:
    Saturation(double mean_length, float length_effect)
        : base_{k1 * (1 - length_effect)},
          per_length_{k1 * length_effect / static_cast<float>(std::max(mean_length, 1.0))} {}

    float operator()(std::uint32_t count, std::uint32_t length) const {
        const auto times = static_cast<float>(count);
        return times * (k1 + 1) / (times + base_ + per_length_ * static_cast<float>(length));
    }

private:
    static constexpr float k1 = 1.2F;

    float base_;
    float per_length_;
};

struct Saturations {
    Saturation passage;
    Saturation note;
};

void add_term(const Segment& segment, const QueryTerm& term, std::string_view postings, const Saturations& saturate,
              PartMatches& matches) {
    const auto notes = segment.notes();
    const auto passages = segment.passages();
    std::uint32_t note = 0;
    std::uint32_t count = 0;
    std::uint32_t user_count = 0;
    bool in_head = false;
    const auto end_note = [&] {
        if (count == 0) return;
        matches.notes[note].bm25 += term.note_weight * saturate.note(count, notes[note].length);
        matches.notes[note].user_bm25 += term.note_weight * saturate.note(user_count, notes[note].length);
        count = user_count = 0;
        in_head = false;
    };
    for_each_posting(postings, [&](const Posting& posting) {
        if (posting.note != note) end_note();
        note = posting.note;
        if (note >= matches.notes.size()) throw DamagedIndex{};
        count += posting.count;
        if (posting.slot == 0) {
            in_head = true;
            user_count += posting.count;
            matches.notes[note].head_weight += term.passage_weight;
            return;
        }
        const std::size_t passage = std::size_t{notes[note].first_passage} + posting.slot - 1;
        if (passage >= passages.size()) throw DamagedIndex{};
        if (passages[passage].kind != PassageKind::assistant) user_count += posting.count;
        matches.passages[passage].bm25 +=
            term.passage_weight * saturate.passage(posting.count, passages[passage].length);
        if (!in_head) matches.passages[passage].weight += term.passage_weight;
    });
    end_note();
}

}  // namespace

std::vector<PartMatches> match(const Snapshot& snapshot, const Query& query) {
    const IndexTotals totals = snapshot.totals();
    const auto mean = [&](std::size_t count) {
        return static_cast<double>(totals.length) / static_cast<double>(std::max(count, std::size_t{1}));
    };
    const Saturations saturate{{mean(totals.passages), 0.75F}, {mean(totals.notes), 0.75F}};

    std::vector<PartMatches> all(snapshot.parts.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Segment& segment = *snapshot.parts[i].segment;
        all[i].passages.resize(segment.passage_count());
        all[i].notes.resize(segment.note_count());
        for (const auto& term : query.terms) add_term(segment, term, term.postings[i], saturate, all[i]);
        for (const auto note : snapshot.parts[i].dead) all[i].notes[note] = {};
    }
    return all;
}

}  // namespace reme
