#pragma once
#include <optional>
#include <string_view>
#include <vector>

#include "base/date.hpp"

namespace reme {

// For a pattern: the English months, whole or short, as alternatives in lower case.
constexpr std::string_view month_names =
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|"
    "nov(?:ember)?|dec(?:ember)?";

struct Period {
    Date first;
    Date last;  // inclusive

    bool operator==(const Period&) const = default;
};

// A year, a month and a day, padded or not, with - / or . between them.
std::optional<Date> parse_loose_date(std::string_view text);

// A quick test that spares a query the cost of compiling patterns. If it is false, periods_in finds nothing.
bool may_name_period(std::string_view text);

// The days that a text written on `day` can mean by "yesterday", "last week", "three months ago", "on Friday",
// "9 March", "May 2023" and the like, in English and Chinese. Where it could mean two, both are given.
std::vector<Period> periods_in(std::string_view text, Date day);

}  // namespace reme
