#pragma once
#include <map>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

// The line of each key, by its dotted path.
using KeyLines = std::map<std::string, std::size_t>;

// Reads the first document, with anchors and << merges. An error names `source` and the line, counted from
// `first_line`.
Value parse_yaml(std::string_view text, std::string_view source, std::size_t first_line = 1, KeyLines* lines = nullptr);

// On one line, and quoted wherever a YAML 1.1 or 1.2 reader could take a string for anything else.
std::string to_yaml(const Value& value);

// A map in block style, a line for each scalar, and quoted in the same way.
std::string to_yaml_document(const Value& map);

}  // namespace reme
