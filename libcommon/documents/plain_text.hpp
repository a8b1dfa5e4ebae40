#pragma once
#include <string>
#include <string_view>

namespace reme {

// Text with no markup, as Markdown: wrapped lines are joined, and short ones that stand before others are headings.
std::string markdown_of_plain(std::string_view text);

}  // namespace reme
