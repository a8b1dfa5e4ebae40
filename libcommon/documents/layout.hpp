#pragma once
#include "base/text.hpp"

namespace reme {

// A table in Markdown, with a line for each row. Cells are plain text.
std::string markdown_table(const std::vector<Strings>& rows);

// Pages as Markdown, each after the mark of its place, and without their running headers and footers. `flowing` has
// each page in the order of reading, which tears a table into its columns. `laid_out` has it as it looks, which mixes
// the lines of columns of prose. The rows of tables are taken from the second, and all else from the first.
std::string markdown_of_pages(const Strings& flowing, const Strings& laid_out);

}  // namespace reme
