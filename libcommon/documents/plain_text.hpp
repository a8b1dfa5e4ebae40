#pragma once
#include <string>
#include <string_view>

namespace reme {

// Whether the text begins its document, so that a heading at its start is the title.
enum class Opening : bool { no, yes };

// Text with no markup, as Markdown: wrapped lines are joined, and short ones that stand before others are headings.
std::string markdown_of_plain(std::string_view text, Opening opening = Opening::yes);

}  // namespace reme
