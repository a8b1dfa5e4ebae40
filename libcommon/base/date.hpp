#pragma once
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reme {

// A calendar day, in no zone.
struct Date {
    std::int32_t days = 0;  // since 1970-01-01

    struct Parts {
        int year;
        int month;  // from 1
        int day;
        int weekday;  // 0 is Monday
    };

    // Nothing for a day that does not exist.
    static std::optional<Date> of(int year, int month, int day);

    // Strictly YYYY-MM-DD.
    static std::optional<Date> parse(std::string_view text);

    // As parse, but an Error that names the text.
    static Date require(std::string_view text);

    Parts parts() const;
    std::string text() const;
    std::string_view weekday_name() const;
    Date operator+(int count) const { return {days + count}; }
    Date operator-(int count) const { return {days - count}; }
    auto operator<=>(const Date&) const = default;
};

// Empty for none.
inline std::string text_of(std::optional<Date> day) { return day ? day->text() : ""; }

}  // namespace reme
