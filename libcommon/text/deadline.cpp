#include "text/deadline.hpp"

#include <fmt/format.h>
#include "base/pattern.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

// A day without a year that has just gone by is that one, and not next year's.
constexpr int recent_days = 45;

const Pattern& time_phrase() {
    static const auto month = std::string{"(?:"}.append(month_names).append(")");
    static const Pattern phrase{
        R"((?i)(?:\b(by|before|until|no later than|due(?: on| by)?:?|on|for|within) )?(?:\b(?:the )?(end|start|beginning) of )?(?:\b(?:)"
        R"((?:the )?day after tomorrow|(?:today|tonight|tomorrow)(?:['’]s)?(?: morning| afternoon| evening| night)?|)"
        R"((?:(?:this|next|coming) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: next week)?(?: morning| afternoon| evening| night)?|)"
        R"((?:this|next) (?:morning|afternoon|evening|weekend|week|month|quarter|year)|(?:(?:the )?end of (?:the )?)(?:day|week|month|quarter|year)|)"
        R"((?:in|within) (?:\d+|an?|a few|a couple of|one|two|three|four|five|six|ten) (?:day|week|month)s?|\d{4}-\d\d-\d\d|)"
        R"((?:the )?\d\d?(?:st|nd|rd|th)?(?: of)? )" +
        month + R"((?:,? \d{4})?|)" + month +
        R"(\.? \d\d?(?:st|nd|rd|th)?(?:,? \d{4})?|)"
        R"((?:in|by|before|(?:the )?end of) )" +
        month +
        R"((?: \d{4})?)\b(?: at \d\d?(?::\d\d)? ?(?:am|pm)?)?|)"
        R"(在?(?:[今明后][天晚]|[这本下]?个?(?:周|星期|礼拜)[一二三四五六日天末]|[这本下]个?(?:周|星期|月|季度)底?|[今明]年|[月年]底|(?:1?\d|十[一二]?|[一二三四五六七八九]) ?月份?(?: ?[\d一二三四五六七八九十]+ ?[日号])?|)"
        R"((?:\d{4} ?年 ?)?[\d一二三四五六七八九十]+ ?月 ?[\d一二三四五六七八九十]+ ?[日号]|[\d一两二三四五六七八九十]+ ?个?(?:天|周|星期|月)[后内])(?:[上下]午|早上|晚上)?(之前|以前|前|之内|内)?))"};
    return phrase;
}

// With "tmrw", "thurs" and "on the 12th" as time_phrase knows them.
std::string spelt_out(std::string_view text, Date day) {
    static const Pattern shorthand{
        R"((?i)\b(?:tmrw?|tmw|tues|weds|thurs?|fri)\b|\b((?:on|by|due|next|this|until) )(mon|tue|wed|thu|sat|sun)(?:[.,!]|$| at )|)"
        R"(\b((?:on|by|before|due|until) )the (\d\d?)(?:st|nd|rd|th)($|[.,;!?]| (?:and|so|but|at|i)\b))"};
    return shorthand.replace(text, [&](const Pattern::Groups& found) {
        for (Date date = day; !found[4].empty() && date < day + 62; date = date + 1)
            if (date.parts().day == parse_integer(found[4]))
                return fmt::format("{}{}{}", found[3], date.text(), found[5]);
        const auto word = ascii_lower(found[2].empty() ? found[0] : found[2]);
        if (word.starts_with("tm")) return std::string{"tomorrow"};
        for (int ahead = 0; ahead < 7; ++ahead)
            if (const auto name = ascii_lower((day + ahead).weekday_name()); name.starts_with(word.substr(0, 3)))
                return fmt::format("{}{}{}", found[1], name, found[0].substr(found[1].size() + word.size()));
        return std::string{found[0]};
    });
}

// In words that periods_in knows.
std::string plainly(const std::string& phrase) {
    static const Pattern end_of{"end of (?:the )?(week|month|quarter|year)"};
    static const Pattern now{"this (?:morning|afternoon|evening)|end of (?:the )?day"};
    static const Pattern bare_end{"^在?([月年])底"};
    static const Pattern span{"(天|周|星期|月)内"};
    auto text = now.replace(end_of.replace(phrase, "this \\1"), "today");
    text = span.replace(bare_end.replace(text, "本\\1"), "\\1后");
    return replace_all(replace_all(replace_all(text, "within", "in"), "a couple of", "two"), "before ", "by ");
}

std::optional<Period> period_of(const Pattern::Groups& found, Date day) {
    static const Pattern weekday_next_week{
        R"((?:mon|tues|wednes|thurs|fri|satur|sun)day next week|下个?(?:周|星期|礼拜)[一二三四五六日天])"};
    static const Pattern is_counted{R"(\b(?:in|within) .* (?:week|month)s?\b|(?:周|星期|月)[后内])"};
    const auto phrase = ascii_lower(found[0]);
    static const Pattern next_weekday{R"(next \w+day)"};
    const bool is_tomorrow = contains(phrase, ascii_lower((day + 1).weekday_name()));  // which nobody calls "next"
    const bool is_next_week = weekday_next_week.occurs_in(phrase) || (is_tomorrow && next_weekday.occurs_in(phrase));
    auto periods = periods_in(plainly(is_next_week ? replace_all(phrase, " next week", "") : phrase), day);
    if (periods.empty()) return std::nullopt;
    if (is_next_week) {
        const Date date = day - day.parts().weekday + 7 + periods.front().first.parts().weekday;
        return Period{date, date};
    }
    std::sort(periods.begin(), periods.end(), [](const Period& a, const Period& b) { return a.first < b.first; });
    const auto ahead = std::find_if(periods.begin(), periods.end(), [&](const Period& one) { return one.last >= day; });
    const bool has_passed =
        ahead == periods.end() || (ahead != periods.begin() && ahead->first > day + 365 - recent_days);
    Period period = has_passed ? ahead[-1] : *ahead;

    if (const int weekday = day.parts().weekday; is_counted.occurs_in(phrase) && period.first < period.last) {
        const bool is_week = period.last.days - period.first.days == 6;
        const Date date = std::min(period.first + (is_week ? weekday : day.parts().day - 1), period.last);
        return Period{date, date};
    }
    const auto end = period.last.days - period.first.days == 6 ? std::max(period.last - 2, day) : period.last;
    if (contains(phrase, "end of") || contains(phrase, "底")) return Period{end, end};
    if (!found[2].empty()) return Period{period.first, period.first};
    if ((contains(phrase, "before ") || found[3].ends_with("前")) && period.first < period.last && period.first > day)
        return Period{period.first - 1, period.first - 1};
    return period;
}

}  // namespace

// Of several times, one after "by" or "due" counts before the others, and a later one before an earlier.
std::optional<Period> deadline_in(std::string_view text, Date day) {
    std::optional<std::pair<bool, Period>> best;
    for (const auto spelt = spelt_out(text, day); const auto& found : time_phrase().find_all(spelt)) {
        const auto lead = ascii_lower(found[1]);
        const bool is_limit = (!lead.empty() && lead != "on" && lead != "for") || !found[3].empty();
        const auto period = period_of(found, day);
        if (!period || contains(found[0], "'s") || (period->last < day && !is_limit)) continue;
        if (!best || std::pair{is_limit, period->last} > std::pair{best->first, best->second.last})
            best = {is_limit, *period};
    }
    return best ? std::optional{best->second} : std::nullopt;
}

std::optional<Date> last_day_in(std::string_view text, Date day) {
    static const Pattern limit{
        R"((?i)\b(?:until|till|through|for(?: the rest of)?(?: the)?|only|just) [^,;]{3,40}|)"
        R"(\b(?:today|tonight|this (?:week|weekend|month))(?: only|[,.!]|$)|^(?:today|tonight|this week)\b|)"
        R"([^，；]{2,10}(?:之前|以前|为止)|(?:今天|今晚|[这本]个?(?:周|星期|月))[^起开]?)"};
    static const Pattern recurs{
        R"((?i)\b(?:every|each|wait|from (?:today|now)|as of|starting|(?:learnt|\w+ed|found|said|told)(?: \w+)? today)\b|每|以后|今后|从.{2,4}[起开])"};
    static const Pattern span{R"((?i)\bfor (?:the next )?((?:\w+ ){1,3}(?:day|week|month)s?)\b)"};
    static const Pattern rest{R"((?i)\b(?:the )?rest of the )"};
    static const Pattern only_for{R"((?i)^(?:for|only|just) (?:on |for )?(?:\w+day|[^ ]+ ))"};
    if (recurs.occurs_in(text)) return std::nullopt;
    const auto plain = span.replace(rest.replace(text, "this "), "until in \\1");
    for (const auto& found : limit.find_all(plain)) {
        // "Only on Friday" and "for the May release" set no end.
        const auto words = ascii_lower(found[0]);
        if (only_for.occurs_in(words) && !contains(words, "today") && !contains(words, "this ") &&
            !contains(words, "until "))
            continue;
        if (const auto period = deadline_in(found[0], day); period && period->last >= day) return period->last;
    }
    return std::nullopt;
}

std::string without_time(std::string_view text) {
    static const Pattern debris{R"(\(\s*\)|📅| +([,.;]))"};
    return std::string{
        trim(one_line(debris.replace(time_phrase().replace(spelt_out(text, Date{}), ""), "\\1")), " ,;:-")};
}

}  // namespace reme
