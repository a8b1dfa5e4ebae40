#include "remarks/remarks.hpp"

#include <set>
#include <span>

#include "base/pattern.hpp"
#include "grammar/cues.hpp"
#include "remarks/episodes.hpp"
#include "remarks/trimming.hpp"
#include "remarks/weighing.hpp"

namespace reme {
namespace {

using Worth = Remark::Worth;

constexpr double needed_of_choice = 0.9;
constexpr std::size_t option_bytes = 80;
constexpr std::size_t max_gist = 3;
constexpr std::size_t sentences_for_gist = 6;  // outside troubleshooting, a reply leads with what matters

// A capital in mid-sentence shows a name, which is then known at the start of a sentence too.
void learn_names(std::vector<Remark>& remarks, KnownNames names) {
    std::set<std::string> seen_in_lower_case;
    KnownNames found;
    for (const auto& remark : remarks) {
        for (const auto& word : remark.sentence.words) {
            if (word.tag == Tag::name && !word.everyday && word.base != "the") found.insert(word.base);
            if (word.sort != Sort::unknown && is_lower(word.text[0])) seen_in_lower_case.insert(word.text);
        }
    }
    for (const auto& name : found)
        if (!seen_in_lower_case.contains(name)) names.insert(name);
    const auto is_missed = [&](const Word& word) {
        return word.tag != Tag::name && names.contains(ascii_lower(word.text));
    };
    for (auto& remark : remarks)
        if (std::ranges::any_of(remark.sentence.words, is_missed))
            remark.sentence = parse_sentence(remark.sentence.text, names);
}

// The items of a list under "In staging:" say something else without it.
std::vector<SentenceText> sentences_of(const Turn& turn) {
    static const Pattern slash_command{R"(^/(?:[\w-]+:[\w:-]+ |[\w-]+(?: \S+)?$))"};  // "/etc is full" is none
    static const Pattern scope{R"(^(?:(?i:in|on|for|at|when) (?:\S+ ){0,3}\S+:|(?:在|对于).{1,12}：)$)"};
    if (turn.keep_whole) return claims_in(one_line(turn.text));
    if (slash_command.occurs_in(turn.text)) return {};
    auto sentences = split_sentences(turn.text);
    std::string lead_in;
    for (auto& [text, in_list] : sentences) {
        if (in_list && !lead_in.empty()) text.insert(0, lead_in);
        if (!in_list) lead_in = scope.occurs_in(text) ? text + " " : "";
    }
    return sentences;
}

// At work an order and a rule often come in one breath: "Add the button, and anything visible gets a changelog line".
// Each then stands by itself. Any other sentence stays whole.
Strings order_and_rule(const std::string& text) {
    constexpr double sure = 0.75;
    static const Pattern joint{R"((?i)[,;] (?:(?:and|but|also|btw|oh),? )*| [-–—]+ )"};
    static const Pattern condition{R"((?i)^(?:if|when|whenever|before|after|unless|for|in|on)\b)"};
    const auto joints = joint.find_all(text);
    if (joints.empty() || condition.occurs_in(text) || Odds{text, Setting::work}.of(Label::rule) >= sure) return {text};
    for (const auto& found : joints) {
        const auto order = text.substr(0, begin_in(text, found[0]));
        const auto rest = text.substr(end_in(text, found[0]));
        if (std::ranges::count(rest, ' ') >= 3 && Odds{rest, Setting::work}.of(Label::rule) >= sure &&
            Odds{order, Setting::work}.of(Label::asks) >= sure)
            return {order, rest};
    }
    return {text};
}

std::vector<SentenceText> parts_of(const Turn& turn) {
    auto sentences = sentences_of(turn);
    if (turn.setting != Setting::work || turn.keep_whole) return sentences;
    static const Pattern plea{
        R"((?i)^(?:can|could|would) (?:you|u) (?:please |pls )?((?:stop \w+ing|never|always) [^?]*)\?*$)"};
    std::vector<SentenceText> parts;
    for (const auto& [text, in_list] : sentences)
        for (auto& part : order_and_rule(plea.replace(text, "\\1"))) parts.push_back({std::move(part), in_list});
    return parts;
}

// An option chosen in the agent's form means nothing without its question.
std::optional<Remark> choice_in(const Turn& turn, std::size_t number) {
    static const Pattern advice{R"( ?\((?i:recommended|推荐)\))"};
    static const Pattern evades{R"((?i)\b(?:you|skip|both|neither|none|other|later|option \w)\b|[?？\n])"};
    if (turn.question.empty() || turn.text.size() > option_bytes || evades.occurs_in(turn.text)) return std::nullopt;
    Remark remark{number, parse_sentence(turn.question + " " + std::string{trim(advice.replace(turn.text, ""))})};
    const Parsed question = parse_sentence(turn.question);
    remark.label = Label::decision;
    remark.worth = !is_foreign(question) && Odds{question, Setting::reply}.of(Label::choice) >= needed_of_choice
                       ? Worth::lasting
                       : Worth::day;
    return remark;
}

}  // namespace

std::vector<Remark> read_turns(const std::vector<Turn>& turns, KnownNames names) {
    Strings speakers;
    for (const auto& turn : turns)
        if (!turn.speaker.empty()) add_once(speakers, turn.speaker);
    std::vector<Remark> remarks;
    for (std::size_t number = 0; number < turns.size(); ++number) {
        const Turn& turn = turns[number];
        if (turn.setting == Setting::reply) continue;
        const std::size_t first = remarks.size();
        for (const auto& [text, in_list] : parts_of(turn)) {
            if (!turn.keep_whole && text.starts_with('(') && text.ends_with(')')) continue;
            const auto wanted = turn.keep_whole ? std::string_view{} : asked_to_remember(text);
            Remark remark{number,
                          parse_sentence(turn.keep_whole ? text : core_of(wanted.empty() ? text : wanted, speakers))};
            remark.is_asked_for = !wanted.empty();
            remark.odds = {remark.sentence, turn.setting};
            remark.is_foreign = is_foreign(remark.sentence);
            if (!remark.sentence.words.empty()) remarks.push_back(std::move(remark));
        }
        const auto said = std::span{remarks}.subspan(first);
        weigh(said, turn);
        if (auto choice = std::ranges::any_of(said, &Remark::lasts) ? std::nullopt : choice_in(turn, number)) {
            remarks.resize(first);
            remarks.push_back(std::move(*choice));
        }
    }
    learn_names(remarks, std::move(names));
    find_episodes(turns, remarks);
    return remarks;
}

std::vector<Remark> gist_of_reply(const std::vector<Turn>& turns, std::size_t turn, bool is_troubled) {
    std::vector<Remark> gist;
    std::size_t read = 0;
    for (const auto& [text, in_list] : split_sentences(turns[turn].text)) {
        if (!is_troubled && (gist.size() == max_gist || ++read > sentences_for_gist)) break;
        if (text.ends_with(':') || text.ends_with('?') || text.ends_with("？")) continue;
        Remark remark{turn, parse_sentence(std::string{without_opener(text)})};
        remark.odds = {remark.sentence, Setting::reply};
        remark.label = remark.odds.likeliest();
        remark.worth = Worth::day;
        const bool is_lead = gist.size() < max_gist && remark.label != Label::chatter;
        if (!remark.sentence.phrases.empty() &&
            (is_lead || remark.odds.favour(Label::cause) || remark.odds.favour(Label::fix)))
            gist.push_back(std::move(remark));
    }
    return gist;
}

bool turns_down(std::span<const Remark> said) {
    if (said.empty()) return false;
    const Remark& first = said.front();
    return first.odds.favour(Label::fails) ||
           (first.lasts() && first.label == Label::rule && has_cue(first.sentence.text, Cue::negation));
}

bool only_asks(std::span<const Remark> said) {
    return std::ranges::count(said, Label::asks, &Remark::label) > 0 &&
           std::ranges::all_of(said, [](const Remark& remark) { return remark.worth == Worth::none; });
}

}  // namespace reme
