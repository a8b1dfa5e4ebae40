#include "remarks/weighing.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "remarks/instructions.hpp"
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
constexpr double needed_of_plan = 0.9;
constexpr double needed_of_rule = 0.55;
constexpr double needed_if_said_again = 0.5;

// People give a rule in a few words. A longer turn is mostly a design.
constexpr std::size_t short_turn_bytes = 280;

// What else a turn does.
struct Company {
    int corrections = 0;
    int orders = 0;
    int requests = 0;  // a shorter question is mostly small talk

    void count(const Remark& remark, int times) {
        constexpr std::size_t request_bytes = 50;
        const Label label = remark.odds.likeliest();
        if (label == Label::fails) corrections += times;
        if (label == Label::asks) orders += times;
        if (label == Label::asks && remark.sentence.text.size() > request_bytes) requests += times;
    }
};

double odds_needed(const Remark& remark, Company others, const Turn& turn) {
    others.count(remark, -1);
    if (remark.is_asked_for) return 0;
    if (remark.odds.likeliest_lasting() == Label::plan) return needed_of_plan;
    if (turn.is_written) return needed_in_writing;
    if (others.corrections > 0) return needed_of_rule;
    if (others.orders > 1) return needed_amid_orders;
    if (has_cue(remark.sentence.text, Cue::rule)) return needed_of_rule;
    if (others.requests > 0) return needed_amid_requests;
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

}  // namespace

void weigh(std::span<Remark> said, const Turn& turn) {
    Company company;
    for (const auto& remark : said) company.count(remark, 1);
    bool is_supposed = false;
    for (auto& remark : said) {
        const Odds& odds = remark.odds;
        is_supposed = !turn.keep_whole && (is_supposed || odds.favour(Label::supposes));
        remark.is_supposed = is_supposed;
        const bool is_whole = !is_supposed && !remark.is_foreign &&
                              (remark.is_asked_for || odds.of_lasting() >= needed_in_writing) &&
                              is_statement(remark.sentence, odds, turn.setting);
        if (turn.keep_whole || (is_whole && odds.of_lasting() >= odds_needed(remark, company, turn)))
            remark.worth = Worth::lasting;
        else if (is_whole && turn.setting == Setting::work && odds.of_lasting() >= needed_if_said_again)
            remark.worth = Worth::if_said_again;
        else if (remark.is_foreign ? !remark.sentence.text.ends_with('?') : !is_supposed && tells_something(remark))
            remark.worth = Worth::day;
        remark.label = remark.worth >= Worth::if_said_again ? lasting_label(remark) : odds.likeliest();
        if (remark.is_foreign) remark.label = remark.lasts() ? Label::fact : Label::detail;
        if (turn.setting == Setting::work && !turn.keep_whole)
            weigh_instruction(remark,
                              company.orders > 3 || turn.text.size() > short_turn_bytes || !turn.question.empty());
    }
}

}  // namespace reme
