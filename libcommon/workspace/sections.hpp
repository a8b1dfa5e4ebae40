#pragma once
#include <string_view>

namespace reme {

// The two sections of a digest note that code writes. Search treats them apart from the rest.
constexpr std::string_view superseded_title = "Superseded";
constexpr std::string_view sources_title = "Sources";

// The sections of a document's note that describe its shape, and state nothing.
constexpr std::string_view outline_title = "Outline";
constexpr std::string_view table_title = "Table";

// In the frontmatter of a note that was split off another: a link to that one.
constexpr std::string_view split_from_field = "split_from";

}  // namespace reme
