#pragma once
#include <string_view>

#include "base/value.hpp"

namespace reme {

// As parse_json, for what a client sent. A value takes far more memory than its text, so their number is bounded too.
Value parse_request(std::string_view text, std::string_view source);

}  // namespace reme
