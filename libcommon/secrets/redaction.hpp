#pragma once
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

constexpr std::string_view redacted_mark = "[REDACTED]";

// Replaces secrets with a mark: what shapes.txt describes, values after a secret's name, and whatever stands between
// <private> and </private>. Hashes, UUIDs and code that only names a secret are left alone. Redacting twice changes
// nothing more.
std::string redact(std::string_view text);

// The same, and `secrets` becomes what it took out.
std::string redact(std::string_view text, Strings& secrets);

Strings secrets_in(std::string_view text);

// Each text in it.
Value redact_texts(Value value);

}  // namespace reme
