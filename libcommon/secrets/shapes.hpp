#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace reme {

// The pattern that shapes.txt gives this name.
const std::string& named_pattern(std::string_view name);

std::size_t count_shapes();

// The secrets of one of its shapes, in order. `lower` is the text in lower case. The views point into the text.
std::vector<std::string_view> find_shape(std::size_t number, std::string_view text, std::string_view lower);

}  // namespace reme
