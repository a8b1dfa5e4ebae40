#include "documents/table.hpp"

#include <csv.h>
#include <map>
#include "base/date.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/pattern.hpp"

namespace reme {
namespace {

using Rows = std::vector<Table::Row>;

constexpr std::size_t sample_bytes = 64 << 10;
constexpr std::size_t max_title_rows = 20;
constexpr std::size_t max_columns = 2000;

std::size_t filled(const Table::Row& row) {
    return row.cells.size() - static_cast<std::size_t>(std::count(row.cells.begin(), row.cells.end(), ""));
}

// Line by line, since libcsv does not count them.
class Parser {
public:
    Parser(std::string_view text, char delimiter) {
        csv_parser parser{};
        csv_init(&parser, 0);
        csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
        csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
        for (const auto line : split_lines(text)) {
            ++row_.line;
            csv_parse(&parser, line.data(), line.size(), add_cell, end_row, this);
            csv_parse(&parser, "\n", 1, add_cell, end_row, this);
        }
        csv_fini(&parser, add_cell, end_row, this);
        csv_free(&parser);
    }

    Rows rows;
    bool is_cut_short = false;

private:
    static void add_cell(void* bytes, std::size_t size, void* self) {
        const std::string_view cell{static_cast<const char*>(bytes), size};
        static_cast<Parser*>(self)->row_.cells.emplace_back(one_line(replace_all(cell, "\u00a0", " ")));
    }

    // A row that only the end of the file ends has a quote that is never closed.
    static void end_row(int terminator, void* self) {
        Parser& parser = *static_cast<Parser*>(self);
        if (terminator == -1) parser.is_cut_short = true;
        if (filled(parser.row_) > 0) parser.rows.push_back(parser.row_);
        parser.row_.cells.clear();
    }

    Table::Row row_;
};

// The one that gives the most rows of one width. A decimal comma can tie with the true one, so commas come last.
char delimiter_of(std::string_view text) {
    std::pair<std::size_t, char> best{0, ','};
    for (const char delimiter : {'\t', ';', '|', ','}) {
        std::map<std::size_t, std::size_t> widths;
        for (const auto& row : Parser{text.substr(0, sample_bytes), delimiter}.rows)
            if (row.cells.size() > 1 && ++widths[row.cells.size()] > best.first)
                best = {widths[row.cells.size()], delimiter};
    }
    return best.second;
}

bool holds_values(const Table::Row& row) {
    return std::any_of(row.cells.begin(), row.cells.end(),
                       [](const std::string& cell) { return cell_number(cell) || Date::parse(cell.substr(0, 10)); });
}

Rows::iterator header_in(Rows& rows, const std::function<bool(std::string_view)>& is_column) {
    const auto end = rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), max_title_rows);
    std::map<std::size_t, std::size_t> cells_by_width;
    for (auto row = rows.begin(); row != end; ++row)
        cells_by_width[filled(*row)] += filled(*row) > 1 ? filled(*row) : 0;
    const std::size_t width =
        std::max_element(cells_by_width.rbegin(), cells_by_width.rend(), [](const auto& a, const auto& b) {
            return a.second < b.second;
        })->first;
    const auto named = std::find_if(rows.begin(), end, [&](const Table::Row& row) {
        return is_column && std::count_if(row.cells.begin(), row.cells.end(), is_column) > 1;
    });
    if (named != end) return named;
    return std::find_if(rows.begin(), end, [&](const Table::Row& row) {
        return filled(row) >= width ||
               (filled(row) + 1 == width && (row.cells[0].empty() || (width > 2 && !holds_values(row))));
    });
}

// Only if no number in the table says otherwise.
void use_decimal_points(Rows& rows) {
    static const Pattern with_comma{R"([-+]?(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d+ ?%?)"};
    static const Pattern with_point{R"([-+]?[\d,]*\.(?:\d\d?|\d{4,}) ?%?)"};
    static const Pattern with_thousands{R"([-+]?\d{1,3}(?:,\d{3})+(?:,\d{3}|\.\d+))"};
    for (const auto& row : rows)
        for (const auto& cell : row.cells)
            if ((contains(cell, ".") && with_point.matches(cell)) ||
                (contains(cell, ",") && with_thousands.matches(cell)))
                return;
    for (auto& row : rows)
        for (auto& cell : row.cells)
            if (contains(cell, ",") && with_comma.matches(cell))
                cell = replace_all(replace_all(replace_all(cell, ".", ""), " ", ""), ",", ".");
}

void drop_empty_columns(Table& table) {
    for (std::size_t column = table.columns.size(); column-- > 0;) {
        if (!table.columns[column].empty()) continue;
        table.columns[column] = fmt::format("column {}", column + 1);
        if (std::any_of(table.rows.begin(), table.rows.end(), [&](auto& row) { return !row.cells[column].empty(); }))
            continue;
        const auto at = static_cast<std::ptrdiff_t>(column);
        table.columns.erase(table.columns.begin() + at);
        for (auto& row : table.rows) row.cells.erase(row.cells.begin() + at);
    }
}

}  // namespace

std::vector<Strings> csv_rows(std::string_view text) {
    std::vector<Strings> rows;
    Parser parser{text, ','};
    for (auto& [line, cells] : parser.rows) {
        while (cells.back().empty()) cells.pop_back();
        rows.push_back(std::move(cells));
    }
    return rows;
}

Table read_csv(std::string_view text, std::string_view source, const std::function<bool(std::string_view)>& is_column) {
    static const Pattern declared{R"~((?i)^"?sep=(.)"?\n)~"};
    const auto declaration = declared.find(text);
    const char delimiter = declaration.empty() ? delimiter_of(text) : declaration[1][0];
    Parser parser{text, delimiter};
    Rows& rows = parser.rows;
    if (parser.is_cut_short)
        throw Error{"{}:{}: a quotation mark is never closed", source, rows.size() > 1 ? rows.end()[-2].line + 1 : 1};
    if (!declaration.empty()) rows.erase(rows.begin());
    if (rows.empty()) return {};

    const auto header = header_in(rows, is_column);
    Table table{header->cells};
    const std::size_t named = filled(*header);
    rows.erase(rows.begin(), header + 1);
    std::erase_if(rows, [&](const Table::Row& row) { return row.cells == table.columns; });
    while (named > 2 && !rows.empty() && filled(rows.back()) == 1 && !holds_values(rows.back())) rows.pop_back();
    for (auto& row : rows) {
        while (row.cells.back().empty()) row.cells.pop_back();
        table.columns.resize(std::max(table.columns.size(), row.cells.size()));
    }
    if (table.columns.size() > max_columns) throw Error{"{}: has over {} columns", source, max_columns};
    for (auto& row : rows) row.cells.resize(table.columns.size());
    if (delimiter != ',') use_decimal_points(rows);
    table.rows = std::move(rows);
    drop_empty_columns(table);
    return table;
}

std::optional<Table> table_of(const Value& list) {
    constexpr std::size_t prose_bytes = 50;  // in the average cell
    constexpr std::size_t max_keys = 100;
    Table table;
    std::size_t cells = 0;
    std::size_t bytes = 0;
    for (const auto& record : list.items()) {
        if (!record.is_map() || table.columns.size() > max_keys) return std::nullopt;
        for (const auto& key : record.keys()) add_once(table.columns, key);
    }
    for (const auto& record : list.items()) {
        Table::Row& row = table.rows.emplace_back(Table::Row{table.rows.size() + 1});
        for (const auto& column : table.columns) {
            const Value& value = record[column];
            row.cells.push_back(value.items().empty() ? one_line(value.text()) : to_json(value));
            bytes += row.cells.back().size();
        }
        cells += record.keys().size();
    }
    const bool is_table = list.is_list() && table.rows.size() > 1 && bytes < prose_bytes * cells;
    return is_table ? std::optional{std::move(table)} : std::nullopt;
}

std::string to_csv(const Table& table) {
    std::string text;
    const auto add = [&](Strings cells) {
        for (auto& cell : cells)
            if (cell.find_first_of(",\"") != std::string::npos) cell = "\"" + replace_all(cell, "\"", "\"\"") + "\"";
        text.append(join(cells, ",")).push_back('\n');
    };
    add(table.columns);
    for (const auto& row : table.rows) add(row.cells);
    return text;
}

std::optional<double> cell_number(std::string_view cell) {
    static const Pattern number{R"(^([-+]?)[$€£¥]? ?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:[eE][-+]?\d+)?) ?[%€]?$)"};
    const auto found = number.find(cell);
    if (found.empty()) return std::nullopt;
    return parse_number((found[1] == "-" ? "-" : "") + replace_all(found[2], ",", ""));
}

}  // namespace reme
