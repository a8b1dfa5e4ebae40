#include "language/remarks.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "language/classify.hpp"
#include "language/cues.hpp"
#include "language/sentences.hpp"

namespace reme {
namespace {

using Kind = Remark::Kind;

// An assistant says a lot, and the dialog keeps all of it.
constexpr std::size_t max_assistant_details = 3;

// Drops greetings at the start, and questions, requests and thanks at the end.
std::string core_of(std::string_view sentence) {
    auto clauses = split_clauses(sentence);
    const auto is_outcome = [](std::string_view clause) {
        return has_cue(clause, Cue::failure) || has_cue(clause, Cue::success);
    };
    const auto is_aside = [&](std::string_view clause) {
        return !is_outcome(clause) && (has_cue(clause, Cue::filler) || has_cue(without_opener(clause), Cue::request));
    };
    if (has_cue(sentence, Cue::question) && clauses.size() > 1) {
        const auto asks = std::find_if(clauses.begin(), clauses.end() - 1, [](std::string_view clause) {
            return has_cue(without_opener(clause), Cue::question);
        });
        const bool tagged_on = asks != clauses.end() - 1 || has_cue(without_opener(trim(*asks, "?")), Cue::question);
        if (tagged_on && asks != clauses.begin()) clauses.erase(asks, clauses.end());
    }
    while (!clauses.empty() && is_aside(clauses.back()) && !has_cue(sentence, Cue::rule)) clauses.pop_back();
    while (!clauses.empty() && is_aside(clauses.front()) &&
           (clauses.front().size() < 40 || is_chinese(clauses.front())))
        clauses.erase(clauses.begin());
    if (clauses.empty()) return {};
    return std::string{trim(without_opener({clauses.front().data(), clauses.back().data() + clauses.back().size()}))};
}

// A capital in mid-sentence shows a name, which is then known at the start of a sentence too.
void learn_names(const std::vector<std::vector<SentenceText>>& turns, KnownNames& names) {
    std::set<std::string> seen_in_lower_case;
    KnownNames found;
    for (const auto& sentences : turns) {
        for (const auto& sentence : sentences) {
            for (const auto& word : tag_words(sentence.text)) {
                if (word.tag == Tag::name && !word.everyday && word.base != "the") found.insert(word.base);
                if (word.sort != Sort::unknown && is_lower(word.text[0])) seen_in_lower_case.insert(word.text);
            }
        }
    }
    for (const auto& name : found)
        if (!seen_in_lower_case.contains(name)) names.insert(name);
}

// Settles what only the course of the conversation shows: which attempt a verdict is about, what follows "found it",
// and whether a mishap is being worked on at all.
class Course {
public:
    explicit Course(const std::vector<Turn>& turns) : turns_{turns} {}

    void add(std::size_t turn, Parsed sentence, bool in_list) {
        const Turn& speaker = turns_[turn];
        auto kind = classify(sentence, speaker);
        const Remark* last = remarks_.empty() ? nullptr : &remarks_.back();
        const bool follows = last != nullptr && last->turn == turn;
        const bool states = sentence.verb && !sentence.is_order() && !has_cue(sentence.text, Cue::question);
        if (follows && states && has_cue(last->sentence.text, Cue::discovery)) kind = Kind::cause;
        if (last != nullptr && (last->kind == Kind::method || last->kind == Kind::step) &&
            (follows ? is_step(sentence, in_list)
                     : speaker.continues_list && last->turn + 1 == turn && sentence.is_order()))
            kind = Kind::step;
        if (!kind) return;

        if (kind == Kind::verdict && !has_cue(sentence.text, Cue::discovery))
            judge_attempt(turn, has_cue(sentence.text, Cue::failure) ? Kind::failed : Kind::fix);
        if (speaker.by_assistant && !speaker.among_people && kind == Kind::detail &&
            ++details_[turn] > max_assistant_details)
            return;
        remarks_.push_back({turn, *kind, std::move(sentence)});
    }

    std::vector<Remark> finish() && {
        const auto count = [&](Kind kind) {
            return std::count_if(remarks_.begin(), remarks_.end(),
                                 [&](const Remark& remark) { return remark.kind == kind; });
        };
        // One such sentence alone is a figure of speech, or plain news.
        const int kinds =
            (count(Kind::problem) > 0) + (count(Kind::cause) > 0) + (count(Kind::failed) > 0) + (count(Kind::fix) > 0);
        for (auto& remark : remarks_) {
            const bool stands_alone = remark.kind == Kind::fix && remark.sentence.has(Tag::code);
            if (kinds < (turns_[remark.turn].among_people ? 3 : 2) && remark.is_troubleshooting() && !stands_alone)
                remark.kind = remark.kind == Kind::problem && !turns_[remark.turn].keep_whole
                                  ? Kind::detail
                                  : classify_statement(remark.sentence, turns_[remark.turn]).value_or(Kind::detail);
        }
        return std::move(remarks_);
    }

private:
    static bool is_step(const Parsed& sentence, bool in_list) {
        const auto first = sentence.words.empty() ? "" : sentence.words[0].base;
        return in_list || first == "then" || first == "finally" || first == "next" || first == "first" ||
               first == "然后" || (sentence.is_order() && sentence.has(Tag::code));
    }

    // The last attempt that is still open, if it was made lately.
    void judge_attempt(std::size_t turn, Kind outcome) {
        for (auto remark = remarks_.rbegin(); remark != remarks_.rend() && turn - remark->turn <= 3; ++remark) {
            if (remark->kind == Kind::verdict && !has_cue(remark->sentence.text, Cue::discovery)) return;
            if (remark->kind != Kind::attempt) continue;
            remark->kind = outcome;
            return;
        }
    }

    const std::vector<Turn>& turns_;
    std::vector<Remark> remarks_;
    std::vector<std::size_t> details_ = std::vector<std::size_t>(turns_.size());
};

}  // namespace

std::vector<Remark> read_turns(const std::vector<Turn>& turns, KnownNames names) {
    std::vector<std::vector<SentenceText>> sentences;
    sentences.reserve(turns.size());
    for (const auto& turn : turns)
        sentences.push_back(turn.keep_whole ? std::vector<SentenceText>{{one_line(turn.text)}}
                                            : split_sentences(turn.text));
    learn_names(sentences, names);

    Course course{turns};
    for (std::size_t turn = 0; turn < turns.size(); ++turn)
        for (const auto& [text, in_list] : sentences[turn])
            if (auto core = turns[turn].keep_whole ? text : core_of(text); !core.empty())
                course.add(turn, parse_sentence(std::move(core), names), in_list);
    return std::move(course).finish();
}

}  // namespace reme
