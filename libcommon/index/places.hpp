#pragma once
#include <string>
#include <string_view>

// In the text of a document, a line such as "<!-- place: page 3 -->" tells where what follows stands in the original.

namespace reme {

// With the blank line after it.
std::string place_mark(std::string_view place);

bool is_place_mark(std::string_view line);

// The place of what begins at this byte; empty if the text has no mark before it.
std::string place_at(std::string_view text, std::size_t at);

}  // namespace reme
