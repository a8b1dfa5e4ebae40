#pragma once
#include <cstddef>
#include <cstdint>

// The steps between the matrix products, each on one row of `size` numbers.

namespace reme {

// A row is `least` plus its bytes times `step`.
struct RowRange {
    float least = 0;
    float step = 0;
};

RowRange row_to_bytes(const float* row, std::uint8_t* bytes, std::size_t size);

// From the products of a row's bytes with those of a matrix, whose rows have these scales and sums.
void row_from_products(const std::int32_t* products, RowRange range, const float* scales, const float* sums,
                       const float* bias, float* row, std::size_t size);

void add_row(const float* added, float* row, std::size_t size);
void normalise_row(const float* gain, const float* bias, float epsilon, float* row, std::size_t size);
void gelu_row(float* row, std::size_t size);

constexpr std::size_t in_whole_blocks(std::size_t size) { return (size + 15) / 16 * 16; }

// Of the row times the scale. It has room for whole blocks.
void softmax_row(float scale, float* row, std::size_t size);

// For `count` rows that lie `stride` apart: the product of each with one row, and the sum of each times its factor.
void dot_rows(const float* row, const float* rows, std::size_t count, std::size_t stride, float* products,
              std::size_t size);
void mix_rows(const float* factors, const float* rows, std::size_t count, std::size_t stride, float* sum,
              std::size_t size);

}  // namespace reme
