#pragma once
#include <string_view>

#include "base/value.hpp"

namespace reme {

// Whether a field of this name holds a secret.
bool names_secret(std::string_view key);

// With each secret as ***, also in addresses.
Value redacted(const Value& settings);

}  // namespace reme
