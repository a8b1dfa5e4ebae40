#include "remarks/remarks.hpp"

#include <set>
#include <span>

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "remarks/episodes.hpp"
#include "remarks/trimming.hpp"

namespace reme {
namespace {

using Worth = Remark::Worth;

// The odds of lasting that a sentence needs. What is said around a request mostly serves that request, and in a project
// nearly all does; what follows a correction, or is worded as a rule, is more often meant to stay. Most plans are
// dropped or soon over.
constexpr double needed_for_the_day = 0.15;
constexpr double needed_in_writing = 0.35;
constexpr double needed_in_chat = 0.47;
constexpr double needed_at_work = 0.75;
constexpr double needed_amid_requests = 0.87;
constexpr double needed_amid_orders = 0.9;
constexpr double needed_of_choice = 0.9;
constexpr double needed_of_plan = 0.9;
constexpr double needed_of_rule = 0.55;
constexpr double needed_if_said_again = 0.5;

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

double odds_needed(std::span<const Remark> said, const Remark& remark, const Turn& turn) {
    constexpr std::size_t request_bytes = 50;  // a shorter question is mostly small talk
    const auto others = [&](Label label, std::size_t bytes) {
        return std::ranges::count_if(said, [&](const Remark& other) {
            return &other != &remark && other.odds.likeliest() == label && other.sentence.text.size() > bytes;
        });
    };
    if (remark.is_asked_for) return 0;
    if (remark.odds.likeliest_lasting() == Label::plan) return needed_of_plan;
    if (turn.is_written) return needed_in_writing;
    if (others(Label::fails, 0) > 0) return needed_of_rule;
    if (others(Label::asks, 0) > 1) return needed_amid_orders;
    if (has_cue(remark.sentence.text, Cue::rule)) return needed_of_rule;
    if (others(Label::asks, request_bytes) > 0) return needed_amid_requests;
    return turn.setting == Setting::work ? needed_at_work : needed_in_chat;
}

// At work, one that runs on into an order or a complaint is of the moment, whatever else it says.
bool is_statement(const Parsed& sentence, const Odds& odds, Setting setting) {
    constexpr std::size_t clause_bytes = 25;
    const std::string& text = sentence.text;
    const bool is_fragment =
        !sentence.has(Tag::verb) && !sentence.has(Tag::auxiliary) && !is_chinese(text) &&
        (setting == Setting::work || odds.of(Label::rule) + odds.of(Label::taste) + odds.of(Label::life) < 0.8);
    const bool asks = text.ends_with('?') || text.ends_with("？");
    if (text.ends_with(':') || text.ends_with("：") || !stands_alone(sentence) || is_fragment) return false;
    if (setting == Setting::chat) return !asks || !has_cue(trim(text, "?"), Cue::question);
    // What a function does, the code tells better, and it is about to change.
    static const Pattern identifier{R"(\w\(\)|\b[A-Za-z][a-z]+(?:[A-Z][a-z]+){2,}\b)"};
    if (odds.likeliest_lasting() == Label::fact && identifier.occurs_in(text)) return false;
    if (odds.likeliest_lasting() != Label::rule && has_cue(text, Cue::hedge)) return false;
    const auto clauses = split_clauses(text);
    return !asks && sentence.words.size() > (odds.favour(Label::rule) ? 3 : 4) &&
           (!sentence.phrases.empty() || has_cue(text, Cue::rule)) &&
           std::ranges::none_of(clauses, [&](std::string_view clause) {
               if (clauses.size() == 1 || clause.size() < clause_bytes) return false;
               const Odds own{clause, setting};
               return own.of(Label::asks) + own.of(Label::problem) >= 0.9;
           });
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

// Small talk that names something may still be what a search is after.
bool tells_something(const Remark& remark) {
    constexpr std::size_t passing_words = 6;
    const Odds& odds = remark.odds;
    const bool names_something = remark.sentence.words.size() > passing_words && !remark.sentence.phrases.empty() &&
                                 !remark.sentence.text.ends_with('?');
    return odds.of_lasting() >= needed_for_the_day ||
           odds.of(Label::asks) + odds.of(Label::brings) + (names_something ? 0 : odds.of(Label::chatter)) < 0.6;
}

// The classifier is surer that a sentence lasts than of what it is, and a wrong rule would instruct.
Label lasting_label(const Remark& remark) {
    const Odds& odds = remark.odds;
    const Label label = odds.likeliest_lasting();
    const auto subject = remark.sentence.subject_phrases();
    const bool is_of_other = !subject.empty() && subject.front().is_name && subject.front().first == 0;
    const bool is_unsure = odds.of(label) < 0.6 * odds.of_lasting();
    if (label == Label::life || label == Label::plan || !(is_of_other || (is_unsure && label != Label::taste)))
        return label;
    return odds.of(Label::life) > odds.of(Label::fact) ? Label::life : Label::fact;
}

// `said` is one turn.
void weigh(std::span<Remark> said, const Turn& turn) {
    bool is_supposed = false;
    for (auto& remark : said) {
        const Odds& odds = remark.odds;
        is_supposed = !turn.keep_whole && (is_supposed || odds.favour(Label::supposes));
        remark.is_supposed = is_supposed;
        const bool is_whole = !is_supposed && !remark.is_foreign &&
                              (remark.is_asked_for || odds.of_lasting() >= needed_in_writing) &&
                              is_statement(remark.sentence, odds, turn.setting);
        if (turn.keep_whole || (is_whole && odds.of_lasting() >= odds_needed(said, remark, turn)))
            remark.worth = Worth::lasting;
        else if (is_whole && turn.setting == Setting::work && odds.of_lasting() >= needed_if_said_again)
            remark.worth = Worth::if_said_again;
        else if (remark.is_foreign ? !remark.sentence.text.ends_with('?') : !is_supposed && tells_something(remark))
            remark.worth = Worth::day;
        remark.label = remark.worth >= Worth::if_said_again ? lasting_label(remark) : odds.likeliest();
        if (remark.is_foreign) remark.label = remark.lasts() ? Label::fact : Label::detail;
    }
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
        if (auto choice = choice_in(turn, number)) {
            remarks.push_back(std::move(*choice));
            continue;
        }
        const std::size_t first = remarks.size();
        for (const auto& [text, in_list] : sentences_of(turn)) {
            if (!turn.keep_whole && text.starts_with('(') && text.ends_with(')')) continue;
            const auto wanted = turn.keep_whole ? std::string_view{} : asked_to_remember(text);
            Remark remark{number,
                          parse_sentence(turn.keep_whole ? text : core_of(wanted.empty() ? text : wanted, speakers))};
            remark.is_asked_for = !wanted.empty();
            remark.odds = {remark.sentence, turn.setting};
            remark.is_foreign = is_foreign(remark.sentence);
            if (!remark.sentence.words.empty()) remarks.push_back(std::move(remark));
        }
        weigh(std::span{remarks}.subspan(first), turn);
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
