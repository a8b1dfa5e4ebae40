#include "search/ranking.hpp"

#include "search/matching.hpp"

namespace reme {
namespace {

// What each signal adds to a passage's own BM25, which counts 1 for the best passage.
constexpr float note_share = 0.6F;       // its note as a whole, half of it without the assistant's words
constexpr float previous_share = 0.35F;  // the passage before it: an answer follows its question
constexpr float next_share = 0.15F;
constexpr float head_share = 0.3F;      // the note's name, description and tags
constexpr float speaker_bonus = 0.25F;  // the query names who speaks
constexpr float assistant_factor = 0.6F;

struct Candidate {
    RankedPassage ranked;
    bool superseded = false;
};

class Ranker {
public:
    Ranker(const Snapshot& snapshot, const Query& query, const RankingRequest& request)
        : snapshot_{snapshot}, query_{query}, request_{request}, matches_{match(snapshot, query)} {
        for (const auto& term : query.terms) named_speakers_[speaker_code(term.text)] = true;
    }

    std::vector<RankedPassage> run() {
        for_each_matching_note([&](NoteId id) { measure(id); });
        for_each_matching_note([&](NoteId id) { score(id); });
        std::sort_heap(best_.begin(), best_.end(), order());

        // The list's top is worth the share of the query that the fullest match holds, and the rest in proportion.
        std::vector<RankedPassage> ranked;
        float ceiling = 1;
        for (auto [passage, superseded] : best_) {
            const float share = passage.score / best_.front().ranked.score * (superseded ? 0.5F : 1);
            passage.score = ceiling = std::min(ceiling, share * best_weight_ / query_.total_weight);
            ranked.push_back(passage);
        }
        return ranked;
    }

private:
    template <typename Visit>
    void for_each_matching_note(Visit visit) const {
        for (std::uint32_t part = 0; part < matches_.size(); ++part)
            for (std::uint32_t note = 0; note < matches_[part].notes.size(); ++note)
                if (matches_[part].notes[note].bm25 > 0) visit(NoteId{part, note});
    }

    std::span<const PassageMatch> passages_of(NoteId id) const {
        const auto rows = snapshot_.parts[id.part].segment->note_and_next(id.note);
        const auto& all = matches_[id.part].passages;
        if (rows[0].first_passage > rows[1].first_passage || rows[1].first_passage > all.size()) throw DamagedIndex{};
        return std::span{all}.subspan(rows[0].first_passage, rows[1].first_passage - rows[0].first_passage);
    }

    // Drops a note that is filtered out, and finds the best figures among the others.
    void measure(NoteId id) {
        NoteMatch& note = matches_[id.part].notes[id.note];
        if (request_.accepts && !request_.accepts(id)) {
            note = {};
            return;
        }
        best_note_ = std::max(best_note_, note.bm25 + note.user_bm25);
        for (const auto& passage : passages_of(id)) {
            best_passage_ = std::max(best_passage_, passage.bm25);
            best_weight_ = std::max(best_weight_, passage.weight + note.head_weight);
        }
    }

    void score(NoteId id) {
        const NoteMatch& note = matches_[id.part].notes[id.note];
        const auto passages = passages_of(id);
        const auto rows = snapshot_.parts[id.part].segment->passages().subspan(snapshot_.row(id).first_passage);
        const auto own = [&](std::size_t i) { return i < passages.size() ? passages[i].bm25 / best_passage_ : 0; };
        const float of_note = note_share * (note.bm25 + note.user_bm25) / best_note_;
        const float of_head = head_share * note.head_weight / best_weight_;

        std::optional<Candidate> best;
        for (std::uint32_t i = 0; i < passages.size(); ++i) {
            const float around =
                previous_share * (own(i - 1) + own(i - 2) / 2) + next_share * (own(i + 1) + own(i + 2) / 2);
            const bool by_context = rows[i].kind <= PassageKind::assistant && (around > 0 || (i == 0 && of_head > 0));
            if (own(i) == 0 && !by_context) continue;
            float value = own(i) + around + of_note + of_head + (named_speakers_[rows[i].speaker] ? speaker_bonus : 0);
            if (rows[i].kind == PassageKind::assistant || rows[i].kind == PassageKind::sources)
                value *= assistant_factor;
            const Candidate candidate{{id, i, value, passages[i].bm25}, rows[i].kind == PassageKind::superseded};
            if (!request_.one_for_each_note)
                offer(candidate);
            else if (!best || order()(candidate, *best))
                best = candidate;
        }
        if (best) offer(*best);
    }

    struct Order {
        const Snapshot& snapshot;

        bool operator()(const Candidate& a, const Candidate& b) const {
            if (a.superseded != b.superseded) return b.superseded;
            if (a.ranked.score != b.ranked.score) return a.ranked.score > b.ranked.score;
            if (a.ranked.note == b.ranked.note) return a.ranked.passage < b.ranked.passage;
            return snapshot.path(a.ranked.note) < snapshot.path(b.ranked.note);
        }
    };

    Order order() const { return {snapshot_}; }

    // best_ is a heap with its worst candidate on top.
    void offer(const Candidate& candidate) {
        if (best_.size() == request_.limit) {
            if (best_.empty() || !order()(candidate, best_.front())) return;
            std::pop_heap(best_.begin(), best_.end(), order());
            best_.pop_back();
        }
        best_.push_back(candidate);
        std::push_heap(best_.begin(), best_.end(), order());
    }

    const Snapshot& snapshot_;
    const Query& query_;
    const RankingRequest& request_;
    std::vector<PartMatches> matches_;
    bool named_speakers_[256] = {};
    float best_passage_ = 1e-6F;
    float best_note_ = 1e-6F;
    float best_weight_ = 1e-6F;
    std::vector<Candidate> best_;
};

}  // namespace

std::vector<RankedPassage> rank(const Snapshot& snapshot, const Query& query, const RankingRequest& request) {
    return Ranker{snapshot, query, request}.run();
}

}  // namespace reme
