#include "documents/cell_date.hpp"

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "text/dates.hpp"

namespace reme {
namespace {

const Pattern& year_last() {
    static const Pattern pattern{R"(^(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b)"};
    return pattern;
}

int number_of(std::string_view digits) { return static_cast<int>(parse_integer(digits).value_or(0)); }

}  // namespace

std::optional<bool> is_day_first(const Strings& cells) {
    std::optional<bool> day_first;
    for (const auto& cell : cells) {
        const auto found = year_last().find(cell);
        if (found.empty()) continue;
        if (number_of(found[1]) > 12 || number_of(found[3]) > 12) return number_of(found[1]) > 12;
        if (found[2] == ".") day_first = true;
    }
    return day_first;
}

std::optional<Date> cell_date(const std::string& cell, std::optional<bool> day_first, Date today) {
    constexpr int spreadsheet_epoch = -25569;
    static const Pattern serial{R"(^([3-6]\d{4})(?:\.\d+)?$)"};
    static const Pattern packed{R"(^(20\d\d)(\d\d)(\d\d)$)"};
    static const Pattern short_month{R"(^(\d\d?)-([A-Za-z]{3})-(?:20)?(\d\d)$)"};
    static const Pattern four_digits{R"(\d{4})"};
    if (const auto day = parse_loose_date(cell.substr(0, cell.find_first_of(" T")))) return day;
    if (const auto found = serial.find(cell); !found.empty()) return Date{number_of(found[1]) + spreadsheet_epoch};
    if (const auto found = packed.find(cell); !found.empty())
        return Date::of(number_of(found[1]), number_of(found[2]), number_of(found[3]));
    if (const auto found = year_last().find(cell); !found.empty()) {
        const int first = number_of(found[1]);
        const int second = number_of(found[3]);
        if (!day_first && first != second)
            throw Error{"{} could be either of two days; give --date-order dmy or mdy", cell};
        const int year = number_of(found[4]) + (found[4].size() == 2 ? 2000 : 0);
        return day_first == true ? Date::of(year, second, first) : Date::of(year, first, second);
    }
    const auto spelt = short_month.replace(cell, "\\1 \\2 20\\3");
    const auto periods = four_digits.occurs_in(spelt) ? periods_in(spelt, today) : std::vector<Period>{};
    return periods.empty() || periods[0].first != periods[0].last ? std::nullopt : std::optional{periods[0].first};
}

}  // namespace reme
