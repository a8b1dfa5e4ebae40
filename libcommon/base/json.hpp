#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"

namespace reme {

// An error names `source` and the line, counted from `first_line`.
Value parse_json(std::string_view text, std::string_view source, std::size_t first_line = 1);

// Nothing if the text is not JSON.
std::optional<Value> try_parse_json(std::string_view text);

// One of our small JSON files; null if it is absent or damaged.
Value read_record_file(const std::string& file);

struct JsonRecord {
    Value value;
    std::string place;  // for errors: "chat.jsonl:3" or "chat.json: item 3"
};

// JSON Lines, a JSON array, or one JSON object over several lines.
std::vector<JsonRecord> parse_json_records(std::string_view text, std::string_view source);

// Null for an empty text.
inline Value text_or_null(std::string_view text) { return text.empty() ? Value{} : Value{text}; }

enum class Indent { no, yes };

std::string to_json(const Value& value, Indent indent = Indent::no);

// Each item of the list on a line of its own.
std::string to_json_lines(const Value& list);

}  // namespace reme
