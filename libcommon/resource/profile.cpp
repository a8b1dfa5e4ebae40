#include <map>

#include "resource/summary.hpp"
#include "workspace/sections.hpp"

namespace reme {
namespace {

constexpr std::size_t max_columns_shown = 60;
constexpr std::size_t max_values_shown = 6;

std::string describe_values(const Strings& cells) {
    if (cells.empty()) return "empty";
    std::vector<double> numbers;
    for (const auto& cell : cells)
        if (const auto number = cell_number(cell)) numbers.push_back(*number);
    if (10 * numbers.size() >= 9 * cells.size()) {
        const auto [least, most] = std::minmax_element(numbers.begin(), numbers.end());
        return fmt::format("numbers from {} to {}", *least, *most);
    }
    if (std::all_of(cells.begin(), cells.end(), [](const auto& cell) { return Date::parse(cell.substr(0, 10)); })) {
        const auto [first, last] = std::minmax_element(cells.begin(), cells.end());
        return fmt::format("dates from {} to {}", first->substr(0, 10), last->substr(0, 10));
    }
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
    std::vector<Summary::Point> points{{section, fmt::format("{} and {}", counted(table.rows.size(), "row"),
                                                             counted(table.columns.size(), "column"))}};
    for (std::size_t column = 0; column < std::min(table.columns.size(), max_columns_shown); ++column) {
        Strings cells;
        for (const auto& row : table.rows)
            if (!row.cells[column].empty()) cells.push_back(row.cells[column]);
        points.push_back({section, fmt::format("{} ({})", shorten(table.columns[column], 60), describe_values(cells))});
    }
    return points;
}

}  // namespace reme
