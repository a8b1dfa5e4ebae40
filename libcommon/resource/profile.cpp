#include <map>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "documents/cell_date.hpp"
#include "resource/summary.hpp"
#include "text/word_set.hpp"
#include "workspace/sections.hpp"

namespace reme {
namespace {

constexpr std::size_t max_columns_shown = 60;
constexpr std::size_t max_values_shown = 6;

bool is_missing(const std::string& cell) {
    static const WordSet blank{"- -- – — ? n/a n.a. na #n/a nan null tbd"};
    return cell.empty() || (cell.starts_with('#') && cell.ends_with('!')) || blank.contains(ascii_lower(cell));
}

bool is_total(const Table::Row& row) {
    static const Pattern label{R"((?i)(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|合计|总计):?)"};
    const auto first = std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
    return first != row.cells.end() && label.matches(*first);
}

// Empty unless nearly all are dates.
std::string describe_dates(const Strings& cells) {
    constexpr std::size_t longest_date = 40;
    static const Pattern month{R"([12]\d{3}-(?:0[1-9]|1[0-2]))"};
    const auto day_first = is_day_first(cells);
    Strings days;
    std::size_t others = 0;
    for (const auto& cell : cells) {
        try {
            auto day = month.matches(cell)          ? cell
                       : cell.size() > longest_date ? ""
                                                    : text_of(cell_date(cell, day_first, {}));
            if (!day.empty())
                days.push_back(std::move(day));
            else if (10 * ++others > cells.size())
                return {};
        } catch (const Error&) {
            return fmt::format("dates such as {}, with day and month in an unknown order", cell);
        }
    }
    const auto [first, last] = std::ranges::minmax(days);
    return fmt::format("dates from {} to {}", first, last);
}

std::string describe_values(const Strings& cells) {
    if (cells.empty()) return "empty";
    std::vector<double> numbers;
    for (const auto& cell : cells)
        if (const auto number = cell_number(cell)) numbers.push_back(*number);
    if (10 * numbers.size() >= 9 * cells.size() || (numbers.size() > 2 && numbers.size() + 1 == cells.size())) {
        const auto [least, most] = std::minmax_element(numbers.begin(), numbers.end());
        return fmt::format("numbers from {} to {}", *least, *most);
    }
    if (auto dates = describe_dates(cells); !dates.empty()) return dates;
    std::map<std::string_view, std::size_t> counts;
    Strings values;
    for (const auto& cell : cells)
        if (++counts[cell] == 1) values.push_back(cell);
    std::stable_sort(values.begin(), values.end(), [&](auto& a, auto& b) { return counts[a] > counts[b]; });
    values.resize(std::min(values.size(), max_values_shown));
    for (auto& value : values) value = shorten(value, 60);
    return join(values, "; ") +
           (counts.size() > values.size() ? fmt::format("; and {} more", counts.size() - values.size()) : "");
}

}  // namespace

std::vector<Summary::Point> profile_of(const Table& table) {
    const std::string section{table_title};
    std::vector<const Table::Row*> rows;
    for (const auto& row : table.rows)
        if (!is_total(row)) rows.push_back(&row);
    const std::size_t totals = table.rows.size() - rows.size();
    std::vector<Summary::Point> points{
        {section, fmt::format("{} and {}{}", counted(rows.size(), "row"), counted(table.columns.size(), "column"),
                              totals > 0 ? ", and " + counted(totals, "total") : "")}};
    for (std::size_t column = 0; column < std::min(table.columns.size(), max_columns_shown); ++column) {
        Strings cells;
        for (const auto* row : rows)
            if (!is_missing(row->cells[column])) cells.push_back(row->cells[column]);
        points.push_back({section, fmt::format("{} ({})", shorten(table.columns[column], 60), describe_values(cells))});
    }
    return points;
}

}  // namespace reme
