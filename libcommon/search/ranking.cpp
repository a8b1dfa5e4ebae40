#include "search/ranking.hpp"

#include <bitset>
#include <tuple>

#include "search/link_gains.hpp"

namespace reme {
namespace {

// The most that each signal adds, where the best passage's own BM25 adds 1. docs/search.md lists them too.
constexpr float meaning_share = 0.3F;  // for the passage, and again for its note's nearest passage
constexpr float doubt_factor = 5;      // so many times more, if the query's words lead nowhere
constexpr float previous_share = 0.2F;
constexpr float answer_share = 0.35F;  // more, where the passage before asks something
constexpr float next_share = 0.2F;
constexpr float far_factor = 0.5F;      // for the passages two away
constexpr float asking_factor = 0.85F;  // a question is seldom the answer
constexpr float note_share = 0.5F;
constexpr float title_share = 0.4F;
constexpr float namesake_share = 0.5F;  // more, if the query is the file's name
constexpr float speaker_share = 0.45F;
constexpr float date_share = 0.8F;

constexpr float weak_voice = 0.4F;  // for the assistant's words, earlier prompts and lists of sources

constexpr std::size_t strong_hits = 5;  // whose links count

class Ranker {
public:
    Ranker(const Snapshot& snapshot, const Query& query, const RankingRequest& request)
        : snapshot_{snapshot},
          query_{query},
          request_{request},
          matches_{match(snapshot, query, request.similarities)} {
        for (const auto& term : query.terms) named_speakers_[speaker_code(term.word.term)] = true;
        if (request.accepts) {
            for_each_note([&](NoteId id, NoteMatch& note) {
                if (is_match(note) && !request.accepts(id)) note = {};
            });
        }
        // These two passes do not ask whether a note matches: that branch would cost more than the arithmetic.
        float best_note = tiny;
        float best_passage = tiny;
        float best_weight = tiny;
        for_each_note([&](NoteId /*id*/, const NoteMatch& note) {
            best_note = std::max(best_note, note.bm25);
            best_passage = std::max(best_passage, note.best_passage);
            best_weight = std::max(best_weight, note.best_weight + note.head_weight);
        });
        std::tie(best_note_, best_passage_, best_weight_) = std::tie(best_note, best_passage, best_weight);
        if (request.similarities != nullptr) weigh_meaning();
        for (auto& part : matches_) set_bounds(part);
    }

    std::vector<RankedPassage> run(const Links& links) {
        const auto strong = select(strong_hits, true);
        gains_ = gains_from_links(strong, best_weight_, snapshot_, links);
        for (const NoteId id : query_.namesakes)
            if (snapshot_.row(id).kind != NoteKind::daily)  // which must not pass its digest
                gains_[id].title = namesake_share;
        auto ranked = select(request_.limit, request_.one_for_each_note);
        for (const auto& hit : request_.one_for_each_note ? std::vector<RankedPassage>{} : strong)
            if (!ranked.empty() && std::ranges::count(ranked, hit.note, &RankedPassage::note) == 0)
                ranked.push_back(hit);

        // The top of the list is worth the share of the query that the fullest match near the top holds, and the rest
        // in proportion.
        float fullest = 0;
        for (const auto& hit : strong)
            fullest = std::max(fullest, fullest_weight(hit.note, strong.front().is_superseded()));
        const float strength = std::max(fullest / std::max(query_.total_weight, tiny),
                                        request_.similarities != nullptr ? request_.similarities->best_likeness : 0);
        const float top = ranked.empty() ? 1 : ranked.front().score;
        float ceiling = 1;
        for (auto& hit : ranked)
            hit.score = ceiling =
                std::min(ceiling, strength * std::min(hit.score / top, 1.0F) * (hit.is_superseded() ? 0.5F : 1));
        return ranked;
    }

private:
    static constexpr float tiny = 1e-6F;

    static bool is_match(const NoteMatch& note) { return note.bm25 > 0 || note.best_meaning > 0; }

    template <typename Visit>
    void for_each_note(Visit visit) {
        for (std::uint32_t part = 0; part < matches_.size(); ++part) {
            const auto notes = matches_[part].notes;
            for (std::uint32_t note = 0; note < notes.size(); ++note) visit(NoteId{part, note}, notes[note]);
        }
    }

    // The meaning counts for more, the less of the query any passage holds, and the further in meaning the note is that
    // the words alone would choose. What has no vector yet is taken to be as near as its words suggest.
    void weigh_meaning() {
        float agreement = 0;
        for_each_note([&](NoteId /*id*/, NoteMatch& note) {
            if (note.lacks_vector) note.best_meaning = std::max(note.best_meaning, note.best_passage / best_passage_);
            if (note.best_passage == best_passage_) agreement = std::max(agreement, note.best_meaning);
        });
        const float held = std::min(1.0F, best_weight_ / std::max(query_.total_weight, 2 * tiny));
        meaning_weight_ = meaning_share * (1 + doubt_factor * (1 - held) * (1 - agreement));
    }

    bool is_in_period(std::int32_t day) const {
        return std::any_of(query_.periods.begin(), query_.periods.end(),
                           [&](const Period& period) { return period.first.days <= day && day <= period.last.days; });
    }

    // Those that all its passages share.
    Signals note_signals(const NoteMatch& note, const NoteRow& row) const {
        return {.note = note_share * note.bm25 / best_note_,
                .title = title_share * note.head_weight / best_weight_,
                .date = is_in_period(row.day) ? date_share : 0};
    }

    // No passage of a note without gains can total more than its bound.
    void set_bounds(PartMatches& part) const {
        const float per_passage = 1 / best_passage_;
        const float per_note = note_share / best_note_;
        const float per_head = title_share / best_weight_;
        const bool dated = !query_.periods.empty();
        for (std::size_t i = 0; i < part.notes.size(); ++i) {
            NoteMatch& note = part.notes[i];
            const float speaks = part.rows[i].has_speakers ? 1 : 0;
            const float nearest = previous_share + speaks * answer_share;
            const float all_around = nearest + next_share + (previous_share + next_share) * far_factor;
            const float others =
                std::min(nearest * (note.passage_sum - note.best_passage), all_around * note.best_passage);
            note.bound = 1.001F * ((note.best_passage + others) * per_passage +
                                   meaning_weight_ * note.best_meaning * (2 + all_around) + note.bm25 * per_note +
                                   note.head_weight * per_head + speaks * speaker_share +
                                   (dated && is_in_period(part.rows[i].day) ? date_share : 0));
        }
    }

    template <typename Offer>
    void score_passages(NoteId id, const NoteMatch& note, const Signals& shared, const Gain* gain, Offer offer) const {
        const Segment& segment = *snapshot_.parts[id.part].segment;
        const PassageRange range = segment.passage_range(id.note);
        const std::size_t first = range.first;
        const auto passages = matches_[id.part].passages.subspan(first, range.count);
        const auto rows = segment.passages().subspan(first);
        const auto meaning = [&](std::size_t i) {
            const Similarities* near = request_.similarities;
            if (near == nullptr) return 0.0F;
            return meaning_weight_ * (near->lacks_vector(id.part, first + i) ? passages[i].bm25 / best_passage_
                                                                             : near->standing(id.part, first + i));
        };
        const auto own = [&](std::size_t i) {
            return i < passages.size() ? passages[i].bm25 / best_passage_ + meaning(i) : 0;
        };

        for (std::uint32_t i = 0; i < passages.size(); ++i) {
            const PassageKind kind = rows[i].kind;
            RankedPassage hit{.note = id,
                              .passage = i,
                              .keyword = passages[i].bm25,
                              .weight = passages[i].weight + note.head_weight,
                              .signals = shared,
                              .kind = kind};
            Signals& signals = hit.signals;
            signals.passage = hit.keyword / best_passage_ * (rows[i].asks ? asking_factor : 1);
            signals.meaning = meaning(i) + meaning_weight_ * note.best_meaning;
            signals.neighbours = previous_share * (own(i - 1) + far_factor * own(i - 2)) +
                                 next_share * (own(i + 1) + far_factor * own(i + 2));
            if (i > 0 && rows[i - 1].asks) signals.neighbours += answer_share * own(i - 1);
            signals.speaker = named_speakers_[rows[i].speaker] ? speaker_share : 0;
            const bool is_trusted = kind == PassageKind::assistant && request_.trusts_assistant;
            signals.voice = kind == PassageKind::text || kind == PassageKind::superseded || is_trusted ? 1 : weak_voice;
            // Context alone makes a hit of a turn in a conversation, not of a section in a document.
            const bool by_context =
                kind <= PassageKind::assistant &&
                ((signals.neighbours > 0 && (rows[i].speaker != 0 || kind == PassageKind::assistant)) ||
                 (i == 0 && note.head_weight > 0 && note.best_passage == 0));
            if ((own(i) == 0 && !by_context) || (request_.accepts_passage && !request_.accepts_passage(id, i)))
                continue;
            if (gain != nullptr) gain->add_to(hit);
            if (request_.similarities != nullptr) hit.similarity = request_.similarities->of(id.part, first + i);
            hit.score = signals.total();
            offer(hit);
        }
    }

    bool precedes(const RankedPassage& a, const RankedPassage& b) const {
        if (a.is_superseded() != b.is_superseded()) return b.is_superseded();
        if (a.score != b.score) return a.score > b.score;
        if (a.note == b.note) return a.passage < b.passage;
        return std::pair{snapshot_.row(b.note).day, snapshot_.path(a.note)} <
               std::pair{snapshot_.row(a.note).day, snapshot_.path(b.note)};
    }

    // With totals for scores.
    std::vector<RankedPassage> select(std::size_t limit, bool one_for_each_note) {
        const auto order = [this](const RankedPassage& a, const RankedPassage& b) { return precedes(a, b); };
        std::vector<RankedPassage> best;  // a heap with its worst on top
        const auto offer = [&](const RankedPassage& hit) {
            if (best.size() == limit) {
                if (best.empty() || !order(hit, best.front())) return;
                std::pop_heap(best.begin(), best.end(), order);
                best.pop_back();
            }
            best.push_back(hit);
            std::push_heap(best.begin(), best.end(), order);
        };
        float bar = 0;  // that a passage must reach to enter
        const auto consider = [&](NoteId id, const Gain* gain) {
            const NoteMatch& note = matches_[id.part].notes[id.note];
            std::optional<RankedPassage> own_best;
            score_passages(id, note, note_signals(note, matches_[id.part].rows[id.note]), gain,
                           [&](const RankedPassage& hit) {
                               if (!one_for_each_note)
                                   offer(hit);
                               else if (!own_best || order(hit, *own_best))
                                   own_best = hit;
                           });
            if (own_best) offer(*own_best);
            if (request_.prune && !best.empty() && best.size() == limit && !best.front().is_superseded())
                bar = best.front().score;
        };
        for (const auto& [id, gain] : gains_)
            if (is_match(matches_[id.part].notes[id.note])) consider(id, &gain);
        for_each_note([&](NoteId id, const NoteMatch& note) {
            if (note.bound >= bar && is_match(note) && !gains_.contains(id)) consider(id, nullptr);
        });
        std::sort_heap(best.begin(), best.end(), order);
        return best;
    }

    // The most of the query that one of the note's current, or superseded, passages holds; -1 if none is a hit.
    float fullest_weight(NoteId id, bool superseded) const {
        float fullest = -1;
        score_passages(id, matches_[id.part].notes[id.note], {}, nullptr, [&](const RankedPassage& hit) {
            if (hit.is_superseded() == superseded) fullest = std::max(fullest, hit.weight);
        });
        return fullest;
    }

    const Snapshot& snapshot_;
    const Query& query_;
    const RankingRequest& request_;
    std::vector<PartMatches> matches_;

    std::map<NoteId, Gain> gains_;
    std::bitset<1 << 16> named_speakers_;
    float best_passage_ = tiny;
    float best_note_ = tiny;
    float best_weight_ = tiny;
    float meaning_weight_ = 0;
};

}  // namespace

std::vector<RankedPassage> rank(const Snapshot& snapshot, const Links& links, const Query& query,
                                const RankingRequest& request) {
    return Ranker{snapshot, query, request}.run(links);
}

}  // namespace reme
