#include "documents/layout.hpp"

#include <map>
#include <set>

#include <fmt/core.h>
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "documents/plain_text.hpp"
#include "index/places.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

constexpr std::size_t longest_cell = 32;  // in characters; more is a line of prose, unless figures follow it
constexpr std::size_t fewest_rows = 3;
constexpr std::size_t widest_gap = 3;    // in lines between two rows of one table
constexpr std::size_t margin_lines = 2;  // at the top and the bottom of a page

using TextRows = std::vector<Strings>;

struct Cell {
    std::string text;
    std::size_t begin = 0;  // in characters from the line's start
    std::size_t end = 0;
};
using Cells = std::vector<Cell>;

// Empty unless the line looks like a row.
Cells cells_in(std::string_view line) {
    static const Pattern cell{R"((?:[$€£] +)?\S+(?: \S+)*(?: +[%)])?)"};
    static const Pattern figure{R"([-–—($€£ ]*\d[\d.,/: -]*[ %)]*|[-–—])"};
    static const Pattern marker{R"([^\pL\pN]+|\(?\w{1,2}[.)])"};
    Cells cells;
    for (const auto& found : cell.find_all(line)) {
        const std::size_t begin = character_count(line.substr(0, begin_in(line, found[0])));
        cells.push_back({one_line(found[0]), begin, begin + character_count(found[0])});
    }
    if (cells.size() < 2 || (cells.size() == 2 && marker.matches(cells[0].text))) return {};
    const auto figures =
        std::count_if(cells.begin() + 1, cells.end(), [](auto& one) { return figure.matches(one.text); });
    const bool is_brief =
        std::ranges::all_of(cells, [](auto& one) { return character_count(one.text) <= longest_cell; });
    return 2 * figures >= std::ssize(cells) || (cells.size() > 2 && (is_brief || figures > 1)) ? cells : Cells{};
}

// A row that lacks some cells has the others under the columns of the nearest full row, so that no figure moves left.
TextRows aligned(const std::vector<Cells>& lines) {
    std::size_t columns = 0;
    for (const auto& cells : lines) columns = std::max(columns, cells.size());
    const Cells* full = &*std::ranges::find(lines, columns, &Cells::size);
    TextRows rows;
    for (const auto& cells : lines) {
        if (cells.size() == columns) full = &cells;
        Strings& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const auto distance = [&](std::size_t column) {
                const Cell& above = (*full)[column];
                return std::abs(static_cast<int>(above.begin + above.end) -
                                static_cast<int>(cells[i].begin + cells[i].end));
            };
            while (row.size() + cells.size() - i < columns && distance(row.size() + 1) < distance(row.size()) &&
                   cells[i].begin > (*full)[row.size()].begin)
                row.emplace_back();
            row.push_back(cells[i].text);
        }
    }
    return rows;
}

std::vector<TextRows> tables_in(std::string_view page) {
    std::vector<std::vector<Cells>> runs(1);
    std::size_t gap = 0;
    for (const auto line : split_lines(page)) {
        Cells cells = cells_in(line);
        if (cells.empty()) {
            if (!trim(line).empty() && ++gap == widest_gap) runs.emplace_back();
            continue;
        }
        gap = 0;
        runs.back().push_back(std::move(cells));
    }
    std::vector<TextRows> tables;
    for (const auto& lines : runs)
        if (lines.size() >= fewest_rows) tables.push_back(aligned(lines));
    return tables;
}

std::string without_spaces(std::string_view text) { return replace_all(one_line(text), " ", ""); }

std::string without_numbers(std::string_view line) {
    static const Pattern number{R"(\d+)"};
    return number.replace(without_spaces(line), "0");
}

// The words of running headers and footers: lines that most pages have at their edge, but for their numbers.
std::set<std::string> running_lines(const Strings& pages) {
    constexpr std::size_t fewest_pages = 3;
    std::map<std::string, std::size_t> counts;
    std::set<std::string> repeated;  // within a page, as a verdict in minutes is
    for (const auto& page : pages) {
        auto lines = split_lines(page);
        std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
        std::set<std::string> edges;
        for (std::size_t i = 0; i < lines.size(); ++i)
            if (i < margin_lines || i + margin_lines >= lines.size()) edges.insert(without_spaces(lines[i]));
        for (const auto& edge : edges) ++counts[edge];
        std::set<std::string> seen;
        for (const auto line : lines)
            if (auto words = without_spaces(line); !seen.insert(words).second) repeated.insert(std::move(words));
    }
    std::set<std::string> running;
    for (const auto& [line, count] : counts)
        if (count >= fewest_pages && 2 * count > pages.size() && !repeated.contains(line)) running.insert(line);
    return running;
}

class PageWriter {
public:
    explicit PageWriter(const Strings& flowing) : running_{running_lines(flowing)} {}

    // Each table goes where the first of its cells was.
    void add(std::string_view flowing, std::string_view laid_out) {
        markdown += place_mark(fmt::format("page {}", ++number_));
        const auto tables = tables_in(laid_out);
        const auto holders = holders_in(tables);
        std::set<std::size_t> written;
        const auto write = [&](std::size_t table) {
            if (!written.insert(table).second) return;
            end_prose();
            markdown += markdown_table(tables[table]);
        };
        const auto lines = split_lines(trim(flowing));
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const auto words = without_spaces(lines[i]);
            const bool is_at_edge = i <= margin_lines || i + margin_lines + 1 >= lines.size();
            if (const auto holder = holders.find(words); holder != holders.end())
                write(holder->second);
            else if (!is_running(words) || (!is_at_edge && std::ranges::none_of(words, is_alpha)))
                prose_.append(lines[i]).push_back('\n');
        }
        for (std::size_t table = 0; table < tables.size(); ++table) write(table);
        end_prose();
    }

    std::string markdown;

private:
    // The table that has each run of cells. A long cell may be prose from another column, which must stay in its place.
    static std::map<std::string, std::size_t> holders_in(const std::vector<TextRows>& tables) {
        std::map<std::string, std::size_t> holders;
        for (std::size_t table = 0; table < tables.size(); ++table) {
            for (const auto& cells : tables[table]) {
                for (std::size_t first = 0; first < cells.size(); ++first) {
                    if (cells[first].empty()) continue;
                    std::string run;
                    for (std::size_t i = first; i < cells.size() && character_count(cells[i]) <= longest_cell; ++i)
                        holders.try_emplace(run += without_spaces(cells[i]), table);
                    for (const auto word : split(cells[first], ' '))
                        if (!std::ranges::any_of(word, is_alpha)) holders.try_emplace(std::string{word}, table);
                }
            }
        }
        return holders;
    }

    // The first page keeps its header, which may be the title.
    bool is_running(const std::string& words) const {
        static const Pattern page_number{R"((?i)[-–]?(?:page)?0(?:(?:of|/)0)?[-–]?)"};
        return (number_ > 1 && running_.contains(words)) ||
               (contains(words, std::to_string(number_)) && page_number.matches(without_numbers(words)));
    }

    void end_prose() {
        const auto text = markdown_of_plain(std::exchange(prose_, {}), has_begun_ ? Opening::no : Opening::yes);
        has_begun_ = has_begun_ || !text.empty();
        markdown += text;
    }

    std::set<std::string> running_;
    std::size_t number_ = 0;
    std::string prose_;
    bool has_begun_ = false;
};

}  // namespace

std::string markdown_table(const std::vector<Strings>& rows) {
    std::size_t columns = 0;
    for (const auto& cells : rows) columns = std::max(columns, cells.size());
    std::string table;
    for (const auto& cells : rows) {
        std::string line = "|";
        for (const auto& cell : cells) line += " " + replace_all(cell, "|", "\\|") + " |";
        const bool is_first = table.empty();
        for (std::size_t i = cells.size(); is_first && i < columns; ++i) line += " |";
        table += as_plain_line(line) + "\n";
        for (std::size_t i = 0; is_first && i < columns; ++i) table += i + 1 < columns ? "|-" : "|-|\n";
    }
    return table.empty() ? table : table + "\n";
}

std::string markdown_of_pages(const Strings& flowing, const Strings& laid_out) {
    PageWriter writer{flowing};
    for (std::size_t i = 0; i < flowing.size(); ++i) writer.add(flowing[i], i < laid_out.size() ? laid_out[i] : "");
    return std::move(writer.markdown);
}

}  // namespace reme
