#include "text/dates.hpp"

#include <optional>
#include <utility>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "text/numbers.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

using Groups = Pattern::Groups;

int number_in(std::string_view text) {
    const auto numbers = spelt_numbers(text);
    return numbers.empty() ? 1 : static_cast<int>(std::min(numbers.front(), 9999.0));
}

// The place of the word's first three bytes in a row of such.
int place_in(std::string_view row, std::string_view word) { return static_cast<int>(row.find(word.substr(0, 3)) / 3); }

int month_number(std::string_view name) {
    return is_alpha(name[0]) ? place_in("janfebmaraprmayjunjulaugsepoctnovdec", name) + 1 : number_in(name);
}

// Whether the test holds for some word of the lower-case text and the one before it.
template <typename Test>
bool any_word(std::string text, Test test) {
    std::replace_if(
        text.begin(), text.end(), [](char c) { return !is_alnum(c); }, ' ');
    std::string_view before;
    for (const auto word : split(text, ' '))
        if (!word.empty() && test(std::exchange(before, word), word)) return true;
    return false;
}

bool has_calendar_word(const std::string& text) {
    static const WordSet months{
        "jan january feb february mar march apr april may jun june jul july aug august sep sept september oct october nov november dec december"};
    static const WordSet openers{"in of since until by last next during early late mid"};
    return contains(text, "月") || any_word(text, [](std::string_view before, std::string_view word) {
               if (before.empty()) return false;
               const bool number_before = is_digit(before[0]);
               return (months.contains(word) && (number_before || openers.contains(before))) ||
                      (is_digit(word[0]) && (months.contains(before) || (number_before && before.size() == 4)));
           });
}

bool has_relative_word(const std::string& text) {
    static const WordSet alone{
        "ago yesterday today tomorrow tonight monday tuesday wednesday thursday friday saturday sunday"};
    static const WordSet pointers{"last past this next"};
    static const WordSet units{"night weekend week month quarter year"};
    const auto in_chinese = {"天", "晚", "周", "星期", "礼拜", "月", "季度", "年"};
    std::string_view two_before;
    return std::any_of(in_chinese.begin(), in_chinese.end(), [&](const char* unit) { return contains(text, unit); }) ||
           any_word(text, [&](std::string_view before, std::string_view word) {
               const bool counted_ahead = std::exchange(two_before, before) == "in" &&
                                          (word == "days" || word == "weeks" || word == "months" || word == "years" ||
                                           word == "day" || units.contains(word));
               return alone.contains(word) || counted_ahead || (pointers.contains(before) && units.contains(word));
           });
}

class Finder {
public:
    Finder(std::string_view text, Date day) : text_{ascii_lower(text)}, day_{day}, today_{day.parts()} {}

    std::vector<Period> run() {
        if (has_calendar_word(text_)) find_calendar_dates();
        if (has_relative_word(text_)) find_relative_periods();
        return std::move(periods_);
    }

private:
    // What a rule matched is blanked, so that "9 March 2026" is not also read as all of March.
    template <typename Visit>
    void take(const Pattern& pattern, Visit visit) {
        text_ = pattern.replace(text_, [&](const Groups& found) {
            visit(found);
            return std::string{" "};
        });
    }

    void add_months(int year, int month, int count) {
        const auto start = [&](int months) { return Date::of(months / 12, months % 12 + 1, 1); };
        const auto first = start(year * 12 + month - 1);
        const auto after = start(year * 12 + month - 1 + count);
        if (first && after) periods_.push_back({*first, *after - 1});
    }

    // With no year, the nearest on either side; with no day, the month.
    void add_date(std::string_view year, int month, std::string_view day) {
        const int day_number = day.empty() ? 1 : number_in(day);
        for (int candidate = today_.year - 1; candidate <= today_.year + 1; ++candidate) {
            const int chosen = year.empty() ? candidate : number_in(year);
            const auto date = Date::of(chosen, month, day_number);
            if (!date || (year.empty() && (*date <= day_ - 365 || *date >= day_ + 365))) continue;
            if (day.empty())
                add_months(chosen, month, 1);
            else
                periods_.push_back({*date, *date});
            if (!year.empty()) return;
        }
    }

    void find_calendar_dates() {
        const auto month = std::string{"("}.append(month_names).append(")");
        static const Pattern numeric{R"((\d{4})[-/](\d\d?)[-/](\d\d?))"};
        static const Pattern chinese{
            R"((?:(\d{4}) ?年 ?)?(\d\d?|[一二三四五六七八九十]{1,2}) ?月 ?(?:(\d\d?|[一二三四五六七八九十]{1,3}) ?[日号])?)"};
        static const Pattern day_first{R"(\b(\d\d?)(?:st|nd|rd|th)?(?: of)? )" + month + R"(\b(?:,? (\d{4}))?)"};
        static const Pattern month_first{R"(\b)" + month + R"(\.? (\d\d?)(?:st|nd|rd|th)?\b(?:,? ?(\d{4}))?)"};
        static const Pattern with_year{R"(\b)" + month + R"((?:,| of)? (\d{4})\b)"};
        static const Pattern month_alone{R"(\b(?:in|of|since|until|by|last|next|during|early|late|mid)[ -])" + month +
                                         R"(\b)"};
        for (const Pattern* pattern : {&numeric, &chinese})
            take(*pattern, [&](const Groups& found) { add_date(found[1], month_number(found[2]), found[3]); });
        take(day_first, [&](const Groups& found) { add_date(found[3], month_number(found[2]), found[1]); });
        take(month_first, [&](const Groups& found) { add_date(found[3], month_number(found[1]), found[2]); });
        take(with_year, [&](const Groups& found) { add_date(found[2], month_number(found[1]), {}); });
        take(month_alone, [&](const Groups& found) { add_date({}, month_number(found[1]), {}); });
    }

    // The unit that lies `steps` of them from the day's own.
    void add_unit(std::string_view unit, int steps) {
        const Date monday = day_ - today_.weekday + 7 * steps;
        if (unit == "day" || unit == "天") periods_.push_back({day_ + steps, day_ + steps});
        if (unit == "week" || unit == "周" || unit == "星期") periods_.push_back({monday, monday + 6});
        if (unit == "weekend" || unit == "周末") periods_.push_back({monday + 5, monday + 6});
        if (unit == "month" || unit == "月") add_months(today_.year, today_.month + steps, 1);
        if (unit == "quarter" || unit == "季度") add_months(today_.year, (today_.month - 1) / 3 * 3 + 1 + 3 * steps, 3);
        if (unit == "year" || unit == "年") add_months(today_.year + steps, 1, 12);
    }

    static int steps_for(std::string_view word) {
        if (word == "前" || word == "day before yesterday") return -2;
        if (word == "后" || word == "day after tomorrow") return 2;
        static const WordSet earlier{"last past yesterday 上 去 昨"};
        static const WordSet later{"next tomorrow 下 明"};
        return earlier.contains(word) || word == "last night" ? -1 : later.contains(word) ? 1 : 0;
    }

    void add_weekday(std::string_view which, int weekday) {
        const int steps = steps_for(which);
        const int back = (today_.weekday - weekday + 6) % 7 + 1;
        const int ahead = (weekday - today_.weekday + 6) % 7 + 1;
        const auto add_day = [&](Date date) { add_once(periods_, Period{date, date}); };
        if (steps <= 0) add_day(day_ - back);
        if (steps >= 0) add_day(day_ + ahead);
        add_day(day_ - today_.weekday + weekday + 7 * steps);
    }

    void find_relative_periods() {
        static const Pattern day_word{
            R"(\b(day before yesterday|day after tomorrow|yesterday|last night|tomorrow|today|tonight)\b|(前|昨|今|明|后)[天晚])"};
        static const Pattern weekday{
            R"(\b(?:(last|next|past) )?(mon|tues|wednes|thurs|fri|satur|sun)day\b|(上|下)?个?(?:周|星期|礼拜)([一二三四五六日天]))"};
        static const Pattern counted_units{
            R"(\b(in )?(\d+|[a-z]+)(?: of)? (day|week|month|year)s?( ago)?\b|(\d+|[一两二三四五六七八九十]+) ?个?(天|周|星期|月|年)(前|后))"};
        static const Pattern named_unit{
            R"(\b(last|past|this|next) (weekend|week|month|quarter|year)\b|(上|这|本|下|去|今|明)个?(周末|周|星期|月|季度|年))"};
        take(day_word,
             [&](const Groups& found) { add_unit("day", steps_for(found[1].empty() ? found[2] : found[1])); });
        take(weekday, [&](const Groups& found) {
            if (found[2].empty())
                add_weekday(found[3], std::min(place_in("一二三四五六日天", found[4]), 6));
            else
                add_weekday(found[1], place_in("montuewedthufrisatsun", found[2]));
        });
        take(named_unit, [&](const Groups& found) {
            const std::size_t first = found[1].empty() ? 3 : 1;
            add_unit(found[first + 1], steps_for(found[first]));
        });
        take(counted_units, [&](const Groups& found) {
            const bool english = found[5].empty();
            if (english && found[1].empty() && found[4].empty()) return;
            const int sign = !found[4].empty() || found[7] == "前" ? -1 : 1;
            add_unit(found[english ? 3 : 6], sign * (found[2] == "few" ? 3 : number_in(found[english ? 2 : 5])));
        });
    }

    std::string text_;
    Date day_;
    Date::Parts today_;
    std::vector<Period> periods_;
};

}  // namespace

std::optional<Date> parse_loose_date(std::string_view text) {
    if (text.size() < 8 || text.size() > 10 || !contains("-/._", text.substr(4, 1))) return std::nullopt;
    const auto parts = split(text, text[4]);
    const auto part = [&](std::size_t i) { return static_cast<int>(parse_integer(parts[i]).value_or(0)); };
    return parts.size() == 3 && part(0) >= 1000 ? Date::of(part(0), part(1), part(2)) : std::nullopt;
}

bool may_name_period(std::string_view text) {
    return has_calendar_word(ascii_lower(text)) || has_relative_word(ascii_lower(text));
}

std::vector<Period> periods_in(std::string_view text, Date day) { return Finder{text, day}.run(); }

}  // namespace reme
