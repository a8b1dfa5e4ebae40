#include "grammar/remarks.hpp"

#include <algorithm>
#include <utility>
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/claim.hpp"
#include "grammar/cues.hpp"
#include "grammar/remark_sequence.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

// "Mel" or "Thanks Mel!", where Melanie is one of the speakers.
bool only_addresses(std::string_view clause, const Strings& speakers) {
    const auto words = split(trim(clause, " .!"), ' ');
    return words.size() <= 2 && words.back().size() > 2 &&
           std::any_of(speakers.begin(), speakers.end(),
                       [&](const std::string& name) { return name.starts_with(words.back()); });
}

// "Not satay, I'm allergic": the first words only answer what went before.
bool only_answers(std::string_view clause, std::string_view next) {
    const Parsed parsed = parse_sentence(std::string{clause});
    const auto frames = [&](Cue cue) { return has_cue(clause, cue); };
    const auto cues = {Cue::relative,   Cue::rule,   Cue::failure,       Cue::success, Cue::approval,
                       Cue::correction, Cue::change, Cue::turning_point, Cue::hedge};
    if (parsed.words.empty() || is_chinese(clause) || std::any_of(cues.begin(), cues.end(), frames)) return false;
    for (const Tag tag : {Tag::time, Tag::number, Tag::preposition, Tag::name, Tag::code})
        if (parsed.has(tag)) return false;
    if (parsed.words.size() <= 2 && !parsed.has(Tag::noun))
        return parsed.words[0].base != "first" && parsed.words[0].base != "then";
    return (next.starts_with("I ") || next.starts_with("I'")) && parsed.words.size() <= 3 && !parsed.verb;
}

// Drops greetings at the start, and questions, requests and thanks at the end.
std::string core_of(std::string_view sentence, const Turn& turn, const Strings& speakers) {
    auto clauses = split_clauses(sentence);
    const auto is_outcome = [](std::string_view clause) {
        return has_cue(clause, Cue::failure) || has_cue(clause, Cue::success);
    };
    const auto is_aside = [&](std::string_view clause) {
        return !is_outcome(clause) &&
               (has_cue(clause, Cue::filler) || (!turn.by_assistant && has_cue(without_opener(clause), Cue::request)) ||
                only_addresses(clause, speakers));
    };
    if (has_cue(sentence, Cue::question) && clauses.size() > 1) {
        const auto asks = std::find_if(clauses.begin(), clauses.end() - 1, [](std::string_view clause) {
            return has_cue(without_opener(clause), Cue::question);
        });
        const bool tagged_on = asks != clauses.end() - 1 || has_cue(without_opener(trim(*asks, "?")), Cue::question);
        if (tagged_on && asks != clauses.begin()) clauses.erase(asks, clauses.end());
    }
    while (!clauses.empty() && is_aside(clauses.back()) && !has_cue(sentence, Cue::rule)) clauses.pop_back();
    if (clauses.size() > 2 && !contains(clauses[0], " ") && only_addresses(clauses[1], speakers))
        clauses.erase(clauses.begin());
    while (!clauses.empty() && is_aside(clauses.front()) &&
           (clauses.front().size() < 40 || is_chinese(clauses.front())))
        clauses.erase(clauses.begin());
    if (clauses.size() > 1 && only_answers(clauses[0], clauses[1])) clauses.erase(clauses.begin());
    if (clauses.empty()) return {};
    const auto core = trim(without_opener({clauses.front().data(), clauses.back().data() + clauses.back().size()}));
    return contains(split(core, ' ').front(), "-") ? std::string{core} : as_title(core);  // order-events is a name
}

// What the user asks to have remembered is kept whole, a sentence to a statement. A list stays together, and a fragment
// stays with the sentence before it.
std::vector<SentenceText> claims_in(const std::string& text) {
    static const Pattern list{R"((?:^|[:：] ?| )(?:1[.)、]|[-*]) .* (?:2[.)、]|[-*]) )"};
    if (list.occurs_in(text)) return {{text}};
    std::vector<SentenceText> claims;
    for (const auto sentence : sentences_of_line(text)) {
        const bool in_code = !claims.empty() && std::ranges::count(claims.back().text, '`') % 2 == 1;
        const auto is_fragment = [](std::string_view part) { return trim(part).size() < 14; };
        if (claims.empty() || !(in_code || is_fragment(sentence) || is_fragment(claims.back().text)))
            claims.emplace_back();
        claims.back().text += sentence;
    }
    for (auto& claim : claims) claim.text = trim(claim.text);
    return claims;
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

}  // namespace

std::vector<Remark> read_turns(const std::vector<Turn>& turns, KnownNames names) {
    // A host's command is an order for the task at hand. "/etc is full" is not one.
    static const Pattern slash_command{R"(^/(?:[\w-]+:[\w:-]+ |[\w-]+(?: \S+)?$))"};
    std::vector<std::vector<SentenceText>> sentences;
    sentences.reserve(turns.size());
    for (const auto& turn : turns)
        sentences.push_back(turn.keep_whole                      ? claims_in(one_line(turn.text))
                            : slash_command.occurs_in(turn.text) ? std::vector<SentenceText>{}
                                                                 : split_sentences(turn.text));
    learn_names(sentences, names);

    Strings speakers;
    for (const auto& turn : turns)
        if (turn.among_people) add_once(speakers, turn.speaker);
    RemarkSequence sequence{turns};
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
        bool follows_question = false;
        for (const auto& [text, in_list] : sentences[turn]) {
            // An aside to a question, such as "(ticket 41)", says nothing alone.
            if (std::exchange(follows_question, text.ends_with('?')) && text.starts_with('(') && text.ends_with(')'))
                continue;
            auto core = turns[turn].keep_whole ? text : core_of(text, turns[turn], speakers);
            // "Perfect." is filler, but for when it is the verdict.
            if (!has_cue(core, Cue::approval) && has_cue(text, Cue::approval) && sequence.awaits_verdict(turn))
                core = text;
            if (!core.empty()) sequence.add(turn, parse_sentence(std::move(core), names), in_list);
        }
    }
    return std::move(sequence).finish();
}

bool only_asks(std::string_view message) {
    constexpr std::size_t short_bytes = 1000;
    constexpr std::size_t aside_bytes = 16;
    if (message.size() > short_bytes) return false;
    const auto sentences = split_sentences(message);
    const auto asks = [](const SentenceText& one) {
        static const Pattern forbids{R"((?i)^(?:please |just )?(?:don['’]t|do not|only) )"};
        return one.text.ends_with('?') || one.text.ends_with("？") || forbids.occurs_in(one.text) ||
               parse_sentence(one.text).is_order();
    };
    const auto tells = [&](const SentenceText& one) {
        return !asks(one) && one.text.size() > aside_bytes && !has_cue(one.text, Cue::filler);
    };
    if (std::ranges::any_of(sentences, tells) || std::ranges::none_of(sentences, asks)) return false;
    return std::ranges::none_of(read_turns({Turn{std::string{message}}}),
                                [](const Remark& remark) { return remark.lasts() || may_outdate(remark.sentence); });
}

}  // namespace reme
