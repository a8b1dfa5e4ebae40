#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

// The first way in which the value breaks the schema. Knows type, enum, items, properties and required; a property
// that may be null may also be absent.
std::optional<std::string> schema_violation(const Value& value, const Value& schema,
                                            const std::string& place = "the reply");

// Trimmed, and less the reasoning that some servers leave at the start.
std::string_view without_reasoning(std::string_view reply);

// The JSON object in a reply, past any code fence or words around it.
std::optional<Value> json_in_reply(std::string_view reply);

}  // namespace reme
