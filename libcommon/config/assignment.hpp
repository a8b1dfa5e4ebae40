#pragma once
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

// A key=value argument, split at the first "=". A leading - or -- is dropped.
struct Assignment {
    std::string key;
    std::string value;  // verbatim
};

Assignment parse_assignment(std::string_view argument);

// Null, a boolean, a number or JSON if the text looks like one, else the string. 007 is a string.
Value typed_by_look(std::string_view text);

// Sets a dotted key such as service.port, keeping its siblings.
void assign(Value& map, std::string_view dotted_key, const Value& value);

}  // namespace reme
