#include "remarks/episodes.hpp"

#include <span>

#include "base/text.hpp"
#include "grammar/cues.hpp"
#include "remarks/trimming.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

constexpr std::size_t patience = 3;        // turns of the user's that may pass with no word of the problem
constexpr std::size_t replies_read = 3;    // the last ones before a verdict
constexpr std::size_t verdict_within = 2;  // sentences from the start of a turn
constexpr std::size_t max_steps = 2;
constexpr double sure_probability = 0.8;
// Outside a project trouble has more names than the examples hold, and only a confirmed fix makes it count.
constexpr double faint_sign = 0.02;

// "That worked" and "same error" name nothing.
bool names_something(const Remark& remark) {
    return remark.sentence.words.size() > 4 && stands_alone(remark.sentence) &&
           std::ranges::any_of(remark.sentence.phrases, &Phrase::specific);
}

class Episodes {
public:
    explicit Episodes(const std::vector<Turn>& turns) : turns_{turns} {}

    // The remarks of one turn of the user's.
    void hear(std::span<const Remark> said) {
        const auto opening = said.first(std::min(said.size(), verdict_within));
        const auto says = [&](Label label) {
            return std::ranges::any_of(opening, [&](const Remark& remark) {
                return remark.odds.of(label) >= (label == Label::works ? sure_probability : 0.5);
            });
        };
        const bool failed = says(Label::fails) || turns_down(said);
        const bool worked = !failed && says(Label::works);
        if (problem_ && worked) take_replies(said.front().turn);
        quiet_ = failed ? 0 : quiet_ + 1;
        const std::size_t before = parts_.size();
        for (const auto& remark : said)
            if (problem_ && !remark.is_supposed && !remark.is_foreign)
                take_own_report(remark);
            else if (!worked)
                take_problem(remark);
        if (std::ranges::count(parts_, Label::fix, &Remark::label) > 0) return close(true);
        if (worked || quiet_ > patience) return close(false);
        if (!failed && parts_.size() == before)
            for (const auto& remark : said) take_problem(remark);
    }

    std::vector<Remark> found;

private:
    // A new problem takes the place of an old one.
    void take_problem(const Remark& remark) {
        const double odds = remark.odds.of(Label::problem);
        if (odds < (problem_ || turns_[remark.turn].setting == Setting::work ? 0.6 : faint_sign) ||
            remark.is_supposed || remark.is_foreign || !names_something(remark) ||
            (problem_ && problem_->turn == remark.turn && odds <= problem_->odds.of(Label::problem)))
            return;
        if (problem_ && problem_->turn != remark.turn) parts_.clear();
        problem_ = remark;
        quiet_ = 0;
    }

    void take_own_report(const Remark& remark) {
        if (!names_something(remark) || remark.odds.favour(Label::asks) || has_cue(remark.sentence.text, Cue::question))
            return;
        const Odds as_reply{remark.sentence, Setting::reply};
        const bool tells_of_fix = remark.odds.of(Label::works) >= 0.25 && as_reply.favour(Label::fix);
        const auto label = remark.odds.favour(Label::fails) && remark.sentence.is_past()             ? Label::fails
                           : tells_of_fix                                                            ? Label::fix
                           : as_reply.of(Label::cause) >= 0.7 && !remark.odds.favour(Label::problem) ? Label::cause
                                                                                                     : Label::detail;
        if (label != Label::detail) parts_.emplace_back(remark).label = label;
    }

    // What the assistant did or proposed just before the user said that it worked. Its attempts that failed are in no
    // note, where they could be taken for advice.
    void take_replies(std::size_t verdict) {
        std::vector<Remark> steps;
        std::optional<Remark> cause;
        for (std::size_t turn = verdict;
             turn-- > 0 && verdict - turn <= replies_read && turns_[turn].setting == Setting::reply;) {
            const bool is_told_later = !steps.empty();
            for (auto& [text, in_list] : split_sentences(turns_[turn].text)) {
                Remark remark{turn, parse_sentence(std::string{without_opener(text)})};
                remark.odds = {remark.sentence, Setting::reply};
                if (text.ends_with(':') || !stands_alone(remark.sentence)) continue;
                if (remark.odds.of(Label::cause) >= sure_probability && !is_told_later &&
                    (!cause || remark.odds.of(Label::cause) > cause->odds.of(Label::cause)))
                    cause = std::move(remark);
                else if (remark.odds.of(Label::fix) >= sure_probability && !is_told_later && steps.size() < max_steps)
                    steps.push_back(std::move(remark));
            }
        }
        if (cause && cause->turn == (steps.empty() ? verdict - 1 : steps.front().turn))
            parts_.emplace_back(*cause).label = Label::cause;
        for (auto& step : steps) parts_.emplace_back(std::move(step)).label = Label::fix;
    }

    void close(bool is_fixed) {
        if (is_fixed) {
            ++count_;
            parts_.insert(parts_.begin(), *problem_)->label = Label::problem;
            for (auto& part : parts_) {
                part.episode = count_;
                part.worth = Remark::Worth::lasting;
                found.push_back(std::move(part));
            }
        }
        problem_.reset();
        parts_.clear();
    }

    const std::vector<Turn>& turns_;
    std::optional<Remark> problem_;
    std::vector<Remark> parts_;
    std::size_t quiet_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

void find_episodes(const std::vector<Turn>& turns, std::vector<Remark>& remarks) {
    Episodes episodes{turns};
    for (auto first = remarks.begin(); first != remarks.end();) {
        const auto end =
            std::find_if(first, remarks.end(), [&](const Remark& next) { return next.turn != first->turn; });
        if (!turns[first->turn].keep_whole) episodes.hear({first, end});
        first = end;
    }
    for (auto& part : episodes.found) {
        const auto known = std::ranges::find_if(remarks, [&](const Remark& remark) {
            return remark.turn == part.turn && remark.sentence.text == part.sentence.text;
        });
        (known == remarks.end() ? remarks.emplace_back() : *known) = std::move(part);
    }
    std::ranges::stable_sort(remarks, {}, &Remark::turn);
}

}  // namespace reme
