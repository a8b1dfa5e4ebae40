#pragma once
#include <optional>

#include <functional>
#include "base/text.hpp"
#include "base/value.hpp"

namespace reme {

struct Table {
    struct Row {
        std::size_t line = 0;  // on which it ends, from 1
        Strings cells;         // one for each column, trimmed
    };

    Strings columns;
    std::vector<Row> rows;
};

// CSV as spreadsheets save it: with commas, semicolons or tabs, decimal commas, titles above the header, footnotes
// below, and empty rows and columns. `is_column` knows the header by one of its cells; with none it is told by its
// shape. An error names `source`.
Table read_csv(std::string_view text, std::string_view source,
               const std::function<bool(std::string_view)>& is_column = {});

// The rows that are not empty, as they are, of text that is parted by commas.
std::vector<Strings> csv_rows(std::string_view text);

// Nothing unless the list holds maps, with short values.
std::optional<Table> table_of(const Value& list);

std::string to_csv(const Table& table);

// With or without a currency, a percent sign and separators of thousands.
std::optional<double> cell_number(std::string_view cell);

}  // namespace reme
