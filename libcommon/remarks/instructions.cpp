#include "remarks/instructions.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "remarks/trimming.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

// The odds of being a rule or a taste. Between these the classifier is often wrong, and the wording decides.
constexpr double needed_if_outright = 0.2;
constexpr double needed_if_so_worded = 0.45;
constexpr double needed_otherwise = 0.8;

// Whether it is fit to be given to an agent again and again: it tells what to do, and points at nothing of the moment.
bool can_instruct(const Parsed& sentence) {
    static const Pattern points{
        R"((?i)\b(?:this|these|that (?:is|in|one)|the current|option \w|could|consider|if that)\b|^(?:(?:don't|dont) )?\S+ (?:it|them)\b|^(?:not|can you)\b|)"
        R"(^(?:don['’]?t|do not) \S+ (?:anything|(?:any |the )?(?:code|files?))\W*(?:,|$)|https?://)"};
    static const Pattern of_all{
        R"((?i)\bthis (?:repo|project|codebase|app|team|machine|before)\w*|\b(?:say(?:ing)?|repeat(?:ing)?|told you) this\b)"};
    static const Pattern passes{R"((?i)\b(?:for now|yet|this time)\b|[:：?？]\W*$)"};
    static const Pattern of_speaker{R"((?i)^(?:when )?(?:I|my)\b)"};
    static const Pattern wishes{
        R"((?i)\b(?:prefer|rather|want|like|love|hate|stand|need|expect|told|said|asked|always|never|you|your|myself|fan|use|only)\b|^I (?:do|don'?t) )"};
    static const Pattern forbids{
        R"((?i)(?:^|[,:] |rule )(?:no|never|hands off|from now on,?|going forward,?) \S)"};  // it needs no verb
    const std::string& text = sentence.text;
    const bool has_verb = sentence.has(Tag::verb) || sentence.has(Tag::auxiliary) || is_chinese(text);
    return sentence.words.size() >= 3 && (has_verb || forbids.occurs_in(text)) && stands_alone(sentence) &&
           !passes.occurs_in(text) && !points.occurs_in(of_all.replace(split_clauses(text).front(), "")) &&
           (!of_speaker.occurs_in(text) || wishes.occurs_in(text));
}

// It says "always" or the like, or forbids a kind of thing and not one thing.
bool is_outright(const std::string& text) {
    static const Pattern forbids{R"((?i)^(?:don'?t|do not) \S+ \S+)"};
    static const Pattern one_thing{
        R"((?i)\b(?:the|it|that|them|my|need|forget|worry|know|think|see|bother|anything|now)\b)"};
    return has_cue(text, Cue::rule) || (forbids.occurs_in(text) && !one_thing.occurs_in(split_clauses(text).front()));
}

// A prohibition, a duty, a habit or a liking.
bool is_worded_as_rule(const std::string& text) {
    static const Pattern worded{
        R"((?i)(?:^|[,:] |\bso )(?:(?:you|we|i) )?(?:don'?t|do not|no|avoid|quit|stop|stick to|keep|ask|leave)\b.* \S+ \S|)"
        R"((?:^|[,:] |\bso )(?:(?:you|we|i) )?use\b.* (?:not|instead|rather|for|in|when|only)\b|)"
        R"(\b(?:we (?:use|do|only|run|write|keep|put)|must|needs? to be|should|ha(?:s|ve) to|every|each|any(?:thing)?|all|whenever|before|after|if you|when you|)"
        R"(prefer|rather|hate|can'?t stand|habit|here|ever|you keep|next time)\b|不要|别|必须|都|每次)"};
    return worded.occurs_in(text) || has_cue(text, Cue::rule);
}

// "From now on the trial lasts a week" tells what the program is to do, and not the agent.
bool foretells(const std::string& text) {
    static const Pattern of_thing{
        R"((?i)\b(?:now on|here on|going forward|future),? (?:the|an?|we(?:'ll| will| might| may| could)) )"};
    return of_thing.occurs_in(text);
}

// The user says in so many words that it is to stand.
bool is_declared(const Remark& remark) {
    static const Pattern henceforth{
        R"((?i)\b(?:from (?:now|here) on|going forward)\b|^in (?:the )?future\b|从现在起|今后)"};
    const std::string& text = remark.sentence.text;
    return henceforth.occurs_in(text) || (remark.is_asked_for && has_cue(text, Cue::negation));
}

}  // namespace

void weigh_instruction(Remark& remark, bool is_in_passing) {
    using Worth = Remark::Worth;
    const std::string& text = remark.sentence.text;
    const bool declared = is_declared(remark);
    const double odds =
        std::max(remark.odds.of(Label::rule) + remark.odds.of(Label::taste), declared ? needed_if_so_worded : 0);
    const bool is_fit = odds >= needed_if_outright && !remark.is_supposed && !remark.is_foreign &&
                        remark.odds.of(Label::problem) < odds / 2 && can_instruct(remark.sentence);
    const bool is_worded =
        is_fit && (declared || is_worded_as_rule(text)) && !foretells(text) && !has_cue(text, Cue::hedge);
    const double needed = !is_worded || is_in_passing ? needed_otherwise
                          : is_outright(text)         ? needed_if_outright
                                                      : needed_if_so_worded;
    if (is_fit && odds >= needed && (is_worded || !is_in_passing)) {
        remark.worth = Worth::lasting;
        remark.label = remark.odds.of(Label::rule) >= remark.odds.of(Label::taste) ? Label::rule : Label::taste;
        return;
    }
    if (remark.lasts() && (remark.is_asked_for || remark.label > Label::taste)) return;
    if (is_worded) {
        remark.worth = Worth::if_said_again;
        remark.label = Label::rule;
    } else if (remark.label <= Label::taste) {
        remark.worth = std::min(remark.worth, Worth::day);
    }
}

}  // namespace reme
