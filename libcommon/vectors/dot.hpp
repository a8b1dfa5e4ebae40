#pragma once
#include <cstddef>
#include <cstdint>

namespace reme {

// Lengths are a multiple of this, padded with zeros.
constexpr std::size_t vector_lane_bytes = 32;

// Values lie in -127..127.
using DotProduct = std::int32_t (*)(const std::int8_t* a, const std::int8_t* b, std::size_t length);

std::int32_t portable_dot_product(const std::int8_t* a, const std::int8_t* b, std::size_t length);

// The fastest that this processor can run. All give the same result.
DotProduct best_dot_product();

}  // namespace reme
