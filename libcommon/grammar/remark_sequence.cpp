#include "grammar/remark_sequence.hpp"

#include "base/text.hpp"
#include "grammar/claim.hpp"
#include "grammar/classify.hpp"
#include "grammar/cues.hpp"

namespace reme {
namespace {

using Kind = Remark::Kind;

// An assistant says a lot, and the dialog keeps all of it.
constexpr std::size_t max_assistant_details = 3;
constexpr std::size_t max_turns_to_verdict = 3;

bool is_step(const Parsed& sentence, bool in_list) {
    const auto first = sentence.words.empty() ? "" : sentence.words[0].base;
    return in_list || first == "then" || first == "finally" || first == "next" || first == "first" || first == "然后" ||
           (sentence.is_order() && sentence.has(Tag::code));
}

bool is_outcome(const Remark& remark) { return remark.is_troubleshooting() && remark.kind != Kind::problem; }

}  // namespace

std::optional<std::size_t> RemarkSequence::open_attempt(std::size_t turn) const {
    for (std::size_t i = remarks_.size(); i-- > 0 && turn - remarks_[i].turn <= max_turns_to_verdict;) {
        const Remark& remark = remarks_[i];
        if (remark.kind == Kind::attempt) return i;
        if (remark.kind == Kind::verdict && !has_cue(remark.sentence.text, Cue::discovery)) break;
    }
    return std::nullopt;
}

bool RemarkSequence::is_troubled() const {
    const auto last = std::find_if(remarks_.rbegin(), remarks_.rend(),
                                   [](const Remark& remark) { return remark.is_troubleshooting(); });
    return last != remarks_.rend() && last->kind != Kind::fix;
}

bool RemarkSequence::awaits_verdict(std::size_t turn) const {
    const auto attempt = turns_[turn].by_assistant ? std::nullopt : open_attempt(turn);
    if (!attempt || has_cue(remarks_[*attempt].sentence.text, Cue::hedge)) return false;
    return is_troubled() || (*attempt > 0 && remarks_[*attempt - 1].turn == remarks_[*attempt].turn &&
                             has_cue(remarks_[*attempt - 1].sentence.text, Cue::explanation));
}

std::optional<Kind> RemarkSequence::kind_in_context(std::size_t turn, const Parsed& sentence, bool in_list) const {
    const Turn& speaker = turns_[turn];
    const std::string& text = sentence.text;
    const auto kind = classify(sentence, speaker);
    if (remarks_.empty() || has_cue(text, Cue::question) || speaker.keep_whole) return kind;
    const Remark& last = remarks_.back();
    const bool follows = last.turn == turn;
    const bool states = sentence.verb && !sentence.is_order();

    if (kind <= Kind::fact && kind != Kind::verdict && has_cue(text, Cue::approval) && awaits_verdict(turn))
        return Kind::verdict;
    const bool instructs = sentence.is_order() || text.starts_with("把") || text.starts_with("Fix:");
    if (speaker.by_assistant && !speaker.among_people && kind <= Kind::detail && instructs &&
        !sentence.phrases.empty() && !has_cue(text, Cue::narration) && !text.starts_with("Let") && is_troubled())
        return Kind::attempt;
    if (follows && states && has_cue(last.sentence.text, Cue::discovery)) return Kind::cause;
    if ((last.kind == Kind::method || last.kind == Kind::step) &&
        (follows ? is_step(sentence, in_list) : speaker.continues_list && last.turn + 1 == turn && sentence.is_order()))
        return Kind::step;
    const bool prescribes = contains(text, " should ") || contains(text, " must ");
    if (follows && states && prescribes && last.kind == Kind::preference && !speaker.among_people)
        return Kind::preference;
    // "X didn't help. In the end I did Y."
    if (follows && last.kind == Kind::failed && kind != Kind::failed && has_cue(text, Cue::turning_point))
        return Kind::fix;
    return kind;
}

// What was said just before the attempt that worked is why it worked.
void RemarkSequence::judge_attempt(std::size_t turn, Kind outcome) {
    const auto attempt = open_attempt(turn);
    if (!attempt) return;
    remarks_[*attempt].kind = outcome;
    // Instructions in a row are the steps of one attempt.
    for (std::size_t i = *attempt; i-- > 0 && remarks_[i].kind == Kind::attempt &&
                                   remarks_[i].turn == remarks_[*attempt].turn && remarks_[i].sentence.is_order();)
        remarks_[i].kind = outcome;
    if (outcome != Kind::fix || *attempt == 0) return;
    Remark& before = remarks_[*attempt - 1];
    const bool told_already = *attempt > 1 && remarks_[*attempt - 2].kind == Kind::cause;
    if (before.turn == remarks_[*attempt].turn && before.kind == Kind::detail && !told_already)
        before.kind = Kind::cause;
}

void RemarkSequence::add(std::size_t turn, Parsed sentence, bool in_list) {
    auto kind = kind_in_context(turn, sentence, in_list);
    if (!kind && (!turns_[turn].by_assistant || turns_[turn].among_people) && may_outdate(sentence))
        kind = Kind::detail;
    if (!kind) return;
    if (kind == Kind::verdict && !has_cue(sentence.text, Cue::discovery))
        judge_attempt(turn, has_cue(sentence.text, Cue::failure) ? Kind::failed : Kind::fix);
    const Turn& speaker = turns_[turn];
    if (speaker.by_assistant && !speaker.among_people && kind == Kind::detail &&
        ++details_[turn] > max_assistant_details)
        return;
    remarks_.push_back({turn, *kind, std::move(sentence)});
}

// Trouble has more names than any list holds. If something was fixed, it is what the user said just before, or first.
void RemarkSequence::find_unstated_problem() {
    const auto outcome = std::find_if(remarks_.begin(), remarks_.end(), is_outcome);
    const auto of_kind = [](Kind kind) { return [kind](const Remark& remark) { return remark.kind == kind; }; };
    if (outcome == remarks_.begin() || std::any_of(remarks_.begin(), outcome, of_kind(Kind::problem)) ||
        std::none_of(outcome, remarks_.end(), of_kind(Kind::fix)) || turns_[outcome->turn].among_people)
        return;
    const bool own_report = !turns_[outcome->turn].by_assistant && (outcome - 1)->turn == outcome->turn;
    Remark& candidate = own_report ? *(outcome - 1) : remarks_.front();
    if (!turns_[candidate.turn].by_assistant && (candidate.kind == Kind::detail || candidate.kind == Kind::fact) &&
        !turns_[candidate.turn].keep_whole && (own_report || candidate.turn == 0))
        candidate.kind = Kind::problem;
}

std::vector<Remark> RemarkSequence::finish() && {
    find_unstated_problem();
    // One such sentence alone is a figure of speech, or plain news. A cause explains only what came before it.
    std::vector<Kind> kinds;
    for (const auto& remark : remarks_) {
        if (remark.kind == Kind::problem && kinds == std::vector{Kind::cause}) kinds.clear();
        if (remark.is_troubleshooting()) add_once(kinds, remark.kind);
    }
    for (auto& remark : remarks_) {
        const Turn& turn = turns_[remark.turn];
        const bool stands_alone = remark.kind == Kind::fix && remark.sentence.has(Tag::code) &&
                                  has_cue(remark.sentence.text, Cue::success) &&
                                  !has_cue(remark.sentence.text, Cue::passing);
        if (!remark.is_troubleshooting() || stands_alone || kinds.size() >= (turn.among_people ? 3U : 2U)) continue;
        const bool passing = has_cue(remark.sentence.text, Cue::breakage) && !turn.keep_whole;
        remark.kind = passing ? Kind::detail : classify_statement(remark.sentence, turn).value_or(Kind::detail);
    }
    return std::move(remarks_);
}

}  // namespace reme
