#pragma once
#include <string>
#include <string_view>

namespace reme {

// The text as quotes are compared: without case, spacing, emphasis, list markers or the form of its links and
// quotation marks.
std::string comparable(std::string_view text);

// Eight hex digits for one line of a note, the same however it is linked or emphasised. Stored in notes and commits.
std::string statement_id(std::string_view line);

// The line as a reader would quote it: no list marker, escapes or link targets.
std::string spoken_form(std::string_view line);

// Of their words, the share that makes a new line an edit of one that is gone.
constexpr double edited_likeness = 0.5;

bool is_list_item(std::string_view line);

}  // namespace reme
