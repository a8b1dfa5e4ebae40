#include "remarks/loose_ends.hpp"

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
bool stands_alone(const std::string& title, bool has_day) {
    static const Pattern leans{
        R"((?i)^(?:\w+ (?:it|them|him)\b|owe her\b|\w+ (?:this|that|these|those)\b(?: \w+){0,2}$|have \w+(?:ed|en|wn|ne)\b|(?:not|never|always|be|say|admit|know|see|understand|think|have to|go$|try$)\b)|\b(?:your?|below|above)\b|你|^(?:[不别]|[一这那]个|知道))"};
    return content_terms_of(title).size() >= (has_day ? 1 : 2) && !leans.occurs_in(title);
}

// The first group that took part, else the whole text.
std::string_view within(const Pattern& frame, std::string_view text) {
    const auto found = frame.find(text);
    for (std::size_t i = 1; i < found.size(); ++i)
        if (!found[i].empty()) return found[i];
    return text;
}

std::string title_of_question(std::string_view sentence) {
    static const Pattern frame{
        R"((?i)\b(waiting (?:on|for) .+)|)"
        R"(^(.+?) (?:is|remains) (?:still )?(?:an open question|undecided|unanswered|tbd)\b|\b((?:whether|how|why|which|what|who|when|where) .+)|)"
        R"(还[没不](?:想好|决定|确定|清楚|知道|定)，?([^。，]{3,})|^(.{3,}?)还没|还在(等.{3,}))"};
    return title_of(within(frame, sentence));
}

// "I promised Ana I'd send her the file" is "Send Ana the file".
std::optional<std::string> title_of_promise(std::string_view sentence) {
    static const Pattern promise{
        R"(\b(?:promised|told|agreed with) (?:((?:\w+ ){0,2}?\w+) )??(?:to|(?:that )?(?:I|we|they)(?:['’]d|['’]ll| would| will)) (.+))"};
    static const Pattern them{R"(^(\w+(?: \w+)?) (?:him|her|them)\b)"};
    static const Pattern theirs{R"(\b(?:his|their)\b)"};
    const auto found = promise.find(sentence);
    if (found.empty()) return std::nullopt;
    if (found[1].empty()) return title_of(found[2]);
    return theirs.replace(them.replace(title_of(found[2]), fmt::format("\\1 {}", found[1])),
                          fmt::format("{}'s", found[1]));
}

std::string title_of_plan(std::string_view sentence) {
    static const Pattern frame{
        R"((?i)^(?:to-?do|to do|action(?: item)?|follow[- ]up|next step|待办)[:：] ?(.+)|\b(owe \w+ .+)|\bremind me (?:about|that) (.+)|)"
        R"(\b(?:(?:needs?|have|has|got|plans?|planning|intends?|ought|meaning|going|wants?|remember|forget|remind me) to|gotta|gonna|planning on|must|should|(?:i|we|the user)(?:['’]ll| will)|let['’]s)(?: still| also| really| have to| need to)* (.+?)\??$|)"
        R"((答应.+)|(?:提醒我|别让我忘了|别忘了|记得|需要|打算|计划|准备|必须|得|要)(.{3,}))"};
    static const Pattern verb{R"((?i) (?:is|are|will be)(?: due)?(?:[.!]*$|,? (?:and|but|so)\b.*))"};
    static const Pattern own{
        R"((?i)^(?:(?:i|we)(?: have|['’]ve got| got) (?:an? |my |our |the )?|my |our |(?:i|we)(?:['’]m|['’]re| am| are) )(.+))"};
    return title_of(verb.replace(within(frame.occurs_in(sentence) ? frame : own, sentence), ""));
}

}  // namespace

std::optional<LooseEnd> loose_end_in(std::string_view sentence, Date day, Occasion occasion) {
    sentence = without_opener(sentence);
    const Parsed parsed = parse_sentence(std::string{sentence});
    if (is_foreign(parsed)) return std::nullopt;
    return loose_end_in(sentence, {parsed, occasion == Occasion::work ? Setting::work : Setting::chat}, day, occasion);
}

std::optional<LooseEnd> loose_end_in(std::string_view sentence, const Odds& odds, Date day, Occasion occasion) {
    static const Pattern labelled{R"((?i)^(?:open question|unresolved|undecided|tbd|待定|待确认|疑问)[:：] ?(.+))"};
    // A day that is still to come speaks for a plan.
    constexpr double needed = 0.5;
    constexpr double needed_with_day = 0.2;
    const double of_plan = odds.of(Label::plan) + odds.of(Label::errand);
    const bool asks_self = occasion == Occasion::own_note && (sentence.ends_with('?') || sentence.ends_with("？"));
    if (const auto found = labelled.find(sentence); !found.empty() && occasion != Occasion::assistant)
        return LooseEnd{Kind::question, title_of(found[1]), deadline_in(sentence, day)};
    if (occasion == Occasion::assistant || (of_plan < needed_with_day && !asks_self && !odds.favour(Label::undecided)))
        return std::nullopt;
    if (has_cue(sentence, Cue::ending) || odds.of(Label::supposes) + odds.of(Label::brings) > of_plan)
        return std::nullopt;
    const auto due = deadline_in(sentence, day);
    if (of_plan < (due && due->last > day ? needed_with_day : needed)) {
        if (!asks_self && !odds.favour(Label::undecided)) return std::nullopt;
        const auto title = asks_self ? shorten(sentence, max_title_bytes) : title_of_question(sentence);
        return content_terms_of(title).size() < 2 ? std::nullopt : std::optional{LooseEnd{Kind::question, title, due}};
    }
    const auto timeless = without_time(sentence);
    const auto promise = title_of_promise(timeless);
    if (!promise && !due && parse_sentence(std::string{sentence}).is_past()) return std::nullopt;
    const LooseEnd found{promise ? Kind::promise : Kind::plan, promise ? *promise : title_of_plan(timeless), due};
    static const Pattern inquiry{R"(^(?:Find out|Check|Work out|Ask|Decide|Figure out) (?:whether|if|why)\b)"};
    if (inquiry.occurs_in(found.title)) return LooseEnd{Kind::question, found.title, due};
    return stands_alone(found.title, due.has_value()) ? std::optional{found} : std::nullopt;
}

LooseEnd task_from(std::string_view text, Date day) {
    const auto title = title_of(text);
    return {Kind::task, title.empty() ? shorten(text, max_title_bytes) : title, deadline_in(text, day)};
}

}  // namespace reme
