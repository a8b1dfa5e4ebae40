#pragma once
#include <string_view>
#include <vector>

namespace reme {

// Values that follow the name of a secret, and that are neither code nor a remark. The views point into the text.

// NAME=value, "name": "value" and name: value.
std::vector<std::string_view> in_assignments(std::string_view text);

// "The password for staging is hunter2."
std::vector<std::string_view> in_sentences(std::string_view text);

}  // namespace reme
