#include "grammar/loose_ends.hpp"

#include <fmt/core.h>
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/phrases.hpp"
#include "text/deadline.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

using Kind = LooseEnd::Kind;

constexpr std::size_t max_title_bytes = 140;

std::string title_of(std::string_view words) {
    static const Pattern tail{
        R"((?i)(?:,? (?:because|since|so that|before it|otherwise|but|or else)\b|, so\b|; |，(?:因为|不然|否则|但|免得)).*$|)"
        R"(,? (?:later|eventually|at some point|sometime|soon|yet|please|thanks|too|as well)[.!]*$|[.!。！吧]+$)"};
    const auto text = without_time(tail.replace(tail.replace(without_time(words), ""), ""));
    return text.empty() ? text : as_title(shorten(text, max_title_bytes));
}

// "Fix this" means nothing a day later.
bool stands_alone(const std::string& title) {
    static const Pattern leans{
        R"((?i)^(?:\w+ (?:it|them|him)\b|owe her\b|\w+ (?:this|that|these|those)\b(?: \w+){0,2}$|have \w+(?:ed|en|wn|ne)\b|(?:not|never|always|be|say|admit|know|see|understand|think|have to|go$|try$)\b)|\b(?:your?|below|above)\b|你|^(?:[不别]|[一这那]个|知道))"};
    return content_terms_of(title).size() >= 2 && !leans.occurs_in(title);
}

std::optional<LooseEnd> open_question(std::string_view sentence, Occasion occasion) {
    static const Pattern labelled{
        R"((?i)^(?:open question|question|unresolved|undecided|tbd|待定|待确认|疑问)[:：] ?(.+))"};
    static const Pattern unknown{
        R"((?i)\b(?:(?:i|we)(?:['’]m|['’]re| am| are)? still (?:don['’]?t know|do not know|not sure|unsure|wonder(?:ing)?)|)"
        R"((?:i|we) (?:still )?have(?:n['’]?t| not)(?: yet)? decided(?: yet)?|(?:it['’]s|it is) (?:still )?(?:unclear|undecided|an open question)|)"
        R"((?:the )?open question is|it remains to be seen),? ((?:whether|if|how|why|which|what|who|when|where) .+)|)"
        R"((?:还没(?:想好|定|决定|确定)|还不(?:确定|清楚|知道))，?([^。，]{3,}))"};
    static const Pattern still_open{
        R"((?i)^(.+?) (?:is|remains) (?:still )?(?:an open question|undecided|unanswered|tbd)\b|^(.{3,}?)还没(?:有?定|决定|确定))"};
    static const Pattern waiting{
        R"((?i)^(?:(?:i|we)(?:['’]m|['’]re| am| are) )?still (waiting (?:on|for) .+)|还在(等.{3,}))"};
    for (const Pattern* pattern : {&labelled, &unknown, &still_open, &waiting})
        if (const auto found = pattern->find(sentence); !found.empty())
            return LooseEnd{Kind::question, title_of(found[1].empty() ? found.back() : found[1])};
    if (occasion == Occasion::own_note && (sentence.ends_with('?') || sentence.ends_with("？")))
        return LooseEnd{Kind::question, shorten(sentence, max_title_bytes)};
    return std::nullopt;
}

std::optional<LooseEnd> undertaking(std::string_view sentence, bool has_day) {
    static const Pattern labelled{R"((?i)^(?:to-?do|to do|action(?: item)?|follow[- ]up|next step|待办)[:：] ?(.+))"};
    static const Pattern reminder{
        R"((?i)\b(?:remind me|don['’]t let me forget|i mustn['’]t forget) (?:to|about|that) (.+?)\??$|(?:提醒我|别让我忘了)(.+))"};
    static const Pattern dated_reminder{R"((?i)^(?:remember|don['’]?t forget) to (.+)|(?:别忘了|记得)(.+))"};
    static const Pattern promise{
        R"(\b(?:I|[Ww]e|[Tt]he user)(?:['’]ve| have| has)? (?:promised|told|agreed with) ((?:\w+ ){0,2}?\w+?)?? ?(?:that )?(?:(?:I|we|they)(?:['’]d|['’]ll| would| will)) (.+))"};
    static const Pattern promise_to{
        R"(\b(?:I|[Ww]e|[Tt]he user)(?:['’]ve| have| has)? promised (?:((?:\w+ ){0,2}?\w+) )??to (.+)|我们?()(答应.+))"};
    static const Pattern debt{R"(\b(?:I|[Ww]e) (?:still )?(owe \w+ .+))"};
    for (const Pattern* pattern : {&labelled, &reminder, &dated_reminder, &debt})
        if (const auto found = pattern->find(sentence); !found.empty() && (has_day || pattern != &dated_reminder))
            return LooseEnd{Kind::promise, title_of(found[1].empty() ? found.back() : found[1])};
    for (const Pattern* pattern : {&promise, &promise_to}) {
        const auto found = pattern->find(sentence);
        if (found.empty()) continue;
        static const Pattern them{R"(^(\w+(?: \w+)?) (?:him|her|them)\b)"};
        const auto title = title_of(found[2].empty() ? found.back() : found[2]);
        static const Pattern theirs{R"(\b(?:his|their)\b)"};
        if (found[1].empty()) return LooseEnd{Kind::promise, title};
        return LooseEnd{Kind::promise, theirs.replace(them.replace(title, fmt::format("\\1 {}", found[1])),
                                                      fmt::format("{}'s", found[1]))};
    }
    return std::nullopt;
}

std::optional<LooseEnd> stated_plan(std::string_view sentence, std::string_view timeless, bool has_day,
                                    Occasion occasion) {
    static const Pattern firm{
        R"((?i)(?:^(?:still )?(?:need to|gotta)|\b(?:i|we|the user)(?: still| also| really| urgently)*(?: (?:needs?|have|has|plans?|intends?|ought) to| must| should|['’]ve got to|(?:['’]ve been| have been| keep) meaning to|)"
        R"((?:['’]m|['’]re| am| are| is) (?:going to|gonna|planning to|planning on)))(?: still| also| really)* (.+)|)"
        R"((?:我们?|^)(?:还|也|之后|回头|接下来)*(?:需要|打算|计划|准备|必须|得|要)(.{3,}))"};
    static const Pattern loose{
        R"((?i)\b(?:(?:i|we|the user)(?:['’]ll| will| wants? to)|let['’]s)(?: also| have to| need to)* (.+)|我们?(?:会|想)(.{3,}))"};
    static const Pattern put_off{
        R"((?i)\b(?:still|later|eventually|meaning to|at some point|next time|next session|after the|keep track|track|follow up)\b|还得|还要|回头|以后|下次|跟踪)"};
    static const Pattern supposed{
        R"((?i)^(?:if|when|whenever|unless)\b|\b(?:said|says|thinks?|thought) (?:that )?(?:i|we)\b|如果|要是)"};
    const bool is_put_off = has_day || put_off.occurs_in(sentence);
    if ((occasion >= Occasion::work && !is_put_off) || supposed.occurs_in(timeless)) return std::nullopt;
    for (const Cue cue : {Cue::question, Cue::hedge, Cue::rule})
        if (has_cue(sentence, cue)) return std::nullopt;
    auto found = firm.find(timeless);
    if (found.empty() && (is_put_off || occasion == Occasion::own_note)) found = loose.find(timeless);
    if (found.empty() || (!found[2].empty() && !contains(found[0], "我") && occasion != Occasion::own_note && !has_day))
        return std::nullopt;
    return LooseEnd{Kind::plan, title_of(found[1].empty() ? found[2] : found[1])};
}

std::optional<LooseEnd> coming_event(std::string_view sentence, std::string_view timeless) {
    static const Pattern falls_due{R"((?i)\b(?:(?:is|are) due|deadline|expires?)\b|截止|到期)"};
    static const Pattern appointment{
        R"((?i)^(?:(?:i|we) have (?:an?|my|our|the) |my |our )((?:[\w-]+ ){0,3}(?:appointment|exam|interview|flight|presentation|hearing|talk|demo|review)\b.*))"};
    static const Pattern verb{R"((?i) (?:is|are|will be)(?: due)?(?:[.!]*$|,? (?:and|but|so)\b.*))"};
    if (has_cue(sentence, Cue::question)) return std::nullopt;
    if (falls_due.occurs_in(sentence)) return LooseEnd{Kind::event, title_of(verb.replace(timeless, ""))};
    const auto found = appointment.find(timeless);
    if (found.empty() || parse_sentence(std::string{sentence}).is_past()) return std::nullopt;
    return LooseEnd{Kind::event, title_of(verb.replace(found[1], ""))};
}

}  // namespace

std::optional<LooseEnd> loose_end_in(std::string_view sentence, Date day, Occasion occasion) {
    sentence = without_opener(sentence);
    const auto due = deadline_in(sentence, day);
    const bool is_later = due && due->last > day;
    const auto timeless = without_time(sentence);
    std::optional<LooseEnd> found;
    if (occasion == Occasion::assistant) {
        if (is_later && has_cue(timeless, Cue::narration)) found = stated_plan(sentence, timeless, true, occasion);
    } else if (!reports_ending(sentence) || due) {
        found = undertaking(timeless, due.has_value());
        if (!found) found = open_question(sentence, occasion);
        if (!found)
            found = stated_plan(sentence, timeless, occasion == Occasion::work ? is_later : due.has_value(), occasion);
        if (!found && due) found = coming_event(sentence, timeless);
    }
    if (!found ||
        (found->kind == Kind::question ? content_terms_of(found->title).size() < 2 : !stands_alone(found->title)))
        return std::nullopt;
    static const Pattern inquiry{R"(^(?:Find out|Check|Work out|Ask|Decide|Figure out) (?:whether|if|why)\b)"};
    if (inquiry.occurs_in(found->title)) found->kind = Kind::question;
    found->due = due;
    return found;
}

LooseEnd task_from(std::string_view text, Date day) {
    const auto title = title_of(text);
    return {Kind::task, title.empty() ? shorten(text, max_title_bytes) : title, deadline_in(text, day)};
}

bool reports_ending(std::string_view sentence) {
    static const Pattern errand{
        R"((?i)^(?:(?:i|we)(?:['’]ve| have)? (?:just|finally|already) \w+(?:ed|ght|nt|id|ote|ade|one|ot) |(?:(?:i|we)(?:['’]ve| have)? )?)"
        R"((?:sent|paid|booked|renewed|called|phoned|emailed|submitted|filed|signed|ordered|bought|finished|completed|cancell?ed|returned|)"
        R"(wrote|written|delivered|scheduled|published|replied|posted|mailed|picked up|handed in) )|)"
        R"(\b(?:is|are) (?:now |all )?(?:done|finished|sorted|paid|booked|renewed|cancell?ed|off)[.!]*$|)"
        R"(\b(?:i|we) (?:no longer (?:need|have)|don['’]t (?:need|have) to .* any ?more|decided not to|won['’]t .* after all)|)"
        R"(^我?们?已经?.{2,}了|[办做写交订发付买续签寄修还约](?:完|好)了|搞定了|取消了|不用.{2,}了)"};
    return errand.occurs_in(without_time(without_opener(sentence))) && !has_cue(sentence, Cue::question);
}

}  // namespace reme
