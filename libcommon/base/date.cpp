#include "base/date.hpp"

#include <chrono>

#include "base/error.hpp"
#include "base/text.hpp"

namespace reme {

namespace chrono = std::chrono;

std::optional<Date> Date::of(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
    const auto civil = chrono::year{year} / month / day;
    if (!civil.ok()) return std::nullopt;
    return Date{static_cast<std::int32_t>(chrono::sys_days{civil}.time_since_epoch().count())};
}

std::optional<Date> Date::parse(std::string_view text) {
    if (text.size() != 10) return std::nullopt;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (i == 4 || i == 7 ? text[i] != '-' : !is_digit(text[i])) return std::nullopt;
    const auto field = [&](std::size_t at, std::size_t size) {
        return static_cast<int>(*parse_integer(text.substr(at, size)));
    };
    return of(field(0, 4), field(5, 2), field(8, 2));
}

Date Date::require(std::string_view text) {
    if (const auto date = parse(text)) return *date;
    throw Error{"'{}' is not a date; give a day that exists, as YYYY-MM-DD", shorten(text, 40)};
}

Date::Parts Date::parts() const {
    const chrono::sys_days point{chrono::days{days}};
    const chrono::year_month_day civil{point};
    return {int{civil.year()}, static_cast<int>(unsigned{civil.month()}), static_cast<int>(unsigned{civil.day()}),
            static_cast<int>(chrono::weekday{point}.iso_encoding()) - 1};
}

std::string_view Date::weekday_name() const {
    constexpr std::string_view names[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    return names[parts().weekday];
}

std::string Date::text() const {
    const auto date = parts();
    return fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

}  // namespace reme
