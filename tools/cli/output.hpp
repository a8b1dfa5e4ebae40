#pragma once
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

// To stdout. On a terminal, control characters in the text are made harmless.
void print(std::string_view text);

// For text whose colour codes are ours, and that is otherwise harmless already.
void print_styled(std::string_view text);

// Whether stdout is a terminal that shows colour, and NO_COLOR is not set.
bool wants_colour();

// One line of JSON.
void print_record(const Value& record);

// Throws if anything printed could not be written.
void finish_output();

// "TOOL: message" on stderr, as one line.
void complain(std::string_view tool, std::string_view message);

// How every tool says that a note is missing.
std::string no_note_at(std::string_view path);

// A passing line on stderr, shown only on a terminal and once the tool has run for a second.
void show_progress(std::string_view message);

}  // namespace reme
