#pragma once
#include <string_view>
#include <vector>

namespace reme {

// The values of numbers written wholly or partly in words: "twenty-five", "third", "1.5 million", "8k", "两百万".
std::vector<double> spelt_numbers(std::string_view text);

}  // namespace reme
