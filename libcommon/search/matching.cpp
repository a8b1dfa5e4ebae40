#include "search/matching.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "index/postings.hpp"

namespace reme {
namespace {

// With fewer, starting a thread costs more than it saves.
constexpr std::size_t parallel_posting_bytes = 400'000;  // of postings and passage rows

// BM25's part for how often a term occurs in a text of some length.
class Saturation {
public:
    Saturation(double mean_length, float k1, float b)
        : peak_{k1 + 1}, base_{k1 * (1 - b)}, per_length_{k1 * b / static_cast<float>(std::max(mean_length, 1.0))} {}

    float operator()(std::uint32_t count, std::uint32_t length) const {
        const auto times = static_cast<float>(count);
        return times * peak_ / (times + base_ + per_length_ * static_cast<float>(length));
    }

private:
    float peak_;
    float base_;
    float per_length_;
};

struct Saturations {
    Saturation passage;
    Saturation note;
};

void add_term(std::span<const PassageRow> passages, const QueryTerm& term, std::string_view postings,
              const Saturations saturate, PartMatches& matches) {
    const auto notes = matches.rows;
    std::uint32_t note = 0;
    std::uint32_t count = 0;
    std::uint32_t user_count = 0;
    bool in_head = false;
    const auto end_note = [&] {
        if (count == 0) return;
        const float all = saturate.note(count, notes[note].length);
        matches.notes[note].bm25 +=
            term.note_weight * (user_count == count ? all : (all + saturate.note(user_count, notes[note].length)) / 2);
        count = user_count = 0;
        in_head = false;
    };
    for_each_posting(postings, [&](const Posting& posting) {
        if (posting.note != note) end_note();
        note = posting.note;
        if (note >= matches.notes.size()) throw DamagedIndex{};
        NoteMatch& found = matches.notes[note];
        count += posting.count;
        if (posting.slot == 0) {
            in_head = true;
            user_count += posting.count;
            found.head_weight += term.passage_weight;
            return;
        }
        const std::size_t number = std::size_t{notes[note].first_passage} + posting.slot - 1;
        if (number >= passages.size()) throw DamagedIndex{};
        if (passages[number].kind != PassageKind::assistant) user_count += posting.count;
        PassageMatch& passage = matches.passages[number];
        const float bm25 = term.passage_weight * saturate.passage(posting.count, passages[number].length);
        passage.bm25 += bm25;
        found.passage_sum += bm25;

        if (!in_head) passage.weight += term.passage_weight;
        found.best_passage = std::max(found.best_passage, passage.bm25);
        found.best_weight = std::max(found.best_weight, passage.weight);
    });
    end_note();
}

// All parts share one block of memory.
std::vector<PartMatches> empty_matches(const Snapshot& snapshot) {
    std::size_t bytes = 0;
    for (const auto& part : snapshot.parts)
        bytes += part.segment->passage_count() * sizeof(PassageMatch) + part.segment->note_count() * sizeof(NoteMatch);
    const auto memory = std::make_shared<ZeroedMemory>(bytes);
    char* next = memory->data();
    std::vector<PartMatches> all;
    for (const auto& part : snapshot.parts) {
        const std::span passages{reinterpret_cast<PassageMatch*>(next), part.segment->passage_count()};
        const std::span notes{reinterpret_cast<NoteMatch*>(next + passages.size_bytes()), part.segment->note_count()};
        next += passages.size_bytes() + notes.size_bytes();
        all.push_back({{}, passages, notes, memory});
    }
    return all;
}

void match_part(const Snapshot& snapshot, std::uint32_t part, const Query& query, const Saturations& saturate,
                const Similarities* similarities, PartMatches& matches) {
    const Segment& segment = *snapshot.parts[part].segment;
    matches.rows = segment.notes();
    for (const auto& term : query.terms)
        if (term.entries[part]) add_term(segment.passages(), term, term.postings_in(snapshot, part), saturate, matches);
    for (std::uint32_t note = 0; similarities != nullptr && note < segment.note_count(); ++note)
        for (auto i = matches.rows[note].first_passage;
             i < std::min(matches.rows[note + 1].first_passage, segment.passage_count()); ++i) {
            NoteMatch& found = matches.notes[note];
            found.best_meaning = std::max(found.best_meaning, similarities->standing(part, i));
            found.lacks_vector = found.lacks_vector || similarities->lacks_vector(part, i);
        }
    for (const auto note : snapshot.parts[part].dead) matches.notes[note] = {};
}

}  // namespace

std::vector<PartMatches> match(const Snapshot& snapshot, const Query& query, const Similarities* similarities) {
    const IndexTotals totals = snapshot.totals();
    const auto mean = [&](std::size_t count) {
        return static_cast<double>(totals.length) / static_cast<double>(std::max(count, std::size_t{1}));
    };
    // BM25's k1 and b. A word twice in a passage says little more; in a note it does, and a long note is no worse.
    const Saturations saturate{{mean(totals.passages), 0.8F, 0.7F}, {mean(totals.notes), 2.0F, 0.35F}};

    std::size_t posting_bytes = 0;
    for (const auto& term : query.terms)
        for (const auto& entry : term.entries) posting_bytes += entry ? entry->postings.size : 0;
    std::vector<PartMatches> all = empty_matches(snapshot);
    std::atomic<std::uint32_t> next = 0;
    in_parallel(posting_bytes + 4 * totals.passages < parallel_posting_bytes ? 1 : std::min(core_count(), all.size()),
                [&](std::size_t /*thread*/) {
                    for (std::uint32_t part = 0; (part = next++) < all.size();)
                        match_part(snapshot, part, query, saturate, similarities, all[part]);
                });
    return all;
}

}  // namespace reme
