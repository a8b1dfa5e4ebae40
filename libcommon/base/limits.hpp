#pragma once
#include <cstddef>

namespace reme {

// Sizes past which input is refused, before it can exhaust the memory. reme(7) has them as a table.

constexpr std::size_t max_note_bytes = 20 << 20;
constexpr std::size_t max_source_bytes = 4 << 20;  // of a note that is dreamt, or read for the agenda
constexpr std::size_t max_marks = 1'000'000;       // in a note that is read as Markdown; a line counts as two
constexpr std::size_t max_result_rows = 200'000;
constexpr std::size_t max_dialog_bytes = 64 << 20;  // that is indexed
constexpr std::size_t max_message_bytes = 8 << 20;
constexpr std::size_t max_query_bytes = 1 << 20;
constexpr std::size_t max_input_file_bytes = 32 << 20;  // of messages, changes or results
constexpr std::size_t max_record_bytes = 64 << 20;      // a line of a transcript, a conversation of an export, a pipe
constexpr std::size_t max_whole_file_bytes = 128 << 20;
constexpr std::size_t max_values = 1'000'000;  // in one JSON or YAML document

}  // namespace reme
