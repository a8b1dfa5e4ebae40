#include "encoder/rows.hpp"

#include <cmath>
#include <numbers>

// This file is built with -ffast-math, so that the compiler turns each loop into vector instructions and calls the C
// library's vector functions. The loader picks the version that the processor can run.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

namespace reme {

FOR_EACH_PROCESSOR RowRange row_to_bytes(const float* row, std::uint8_t* __restrict bytes, std::size_t size) {
    float least = 0;
    float most = 1e-9F;
    for (std::size_t i = 0; i < size; ++i) {
        least = std::fmin(least, row[i]);
        most = std::fmax(most, row[i]);
    }
    const float steps = 255 / (most - least);
    const float offset = 0.5F - least * steps;  // to round
    for (std::size_t i = 0; i < size; ++i)
        bytes[i] = static_cast<std::uint8_t>(static_cast<int>(row[i] * steps + offset));
    return {least, 1 / steps};
}

FOR_EACH_PROCESSOR void row_from_products(const std::int32_t* products, RowRange range, const float* scales,
                                          const float* sums, const float* bias, float* __restrict row,
                                          std::size_t size) {
    for (std::size_t i = 0; i < size; ++i)
        row[i] = static_cast<float>(products[i]) * range.step * scales[i] + range.least * sums[i] + bias[i];
}

FOR_EACH_PROCESSOR void add_row(const float* added, float* __restrict row, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) row[i] += added[i];
}

FOR_EACH_PROCESSOR void normalise_row(const float* gain, const float* bias, float epsilon, float* __restrict row,
                                      std::size_t size) {
    float sum = 0;
    for (std::size_t i = 0; i < size; ++i) sum += row[i];
    const float mean = sum / static_cast<float>(size);
    float squares = 0;
    for (std::size_t i = 0; i < size; ++i) squares += (row[i] - mean) * (row[i] - mean);
    const float scale = 1 / std::sqrt(squares / static_cast<float>(size) + epsilon);
    for (std::size_t i = 0; i < size; ++i) row[i] = (row[i] - mean) * scale * gain[i] + bias[i];
}

FOR_EACH_PROCESSOR void gelu_row(float* row, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) row[i] *= (1 + std::erf(row[i] / std::numbers::sqrt2_v<float>)) / 2;
}

FOR_EACH_PROCESSOR void softmax_row(float scale, float* row, std::size_t size) {
    constexpr float negligible = -50;  // further below the largest, exp would take a slow path
    const std::size_t padded = in_whole_blocks(size);
    for (std::size_t i = size; i < padded; ++i) row[i] = row[0] + negligible / scale;
    float most = row[0];
    for (std::size_t i = 0; i < padded; ++i) most = std::fmax(most, row[i]);
    float sum = 0;
    for (std::size_t i = 0; i < padded; ++i) sum += row[i] = std::exp(std::fmax((row[i] - most) * scale, negligible));
    for (std::size_t i = 0; i < padded; ++i) row[i] /= sum;
}

FOR_EACH_PROCESSOR void dot_rows(const float* row, const float* rows, std::size_t count, std::size_t stride,
                                 float* __restrict products, std::size_t size) {
    for (std::size_t number = 0; number < count; ++number, rows += stride) {
        float sum = 0;
        for (std::size_t i = 0; i < size; ++i) sum += row[i] * rows[i];
        products[number] = sum;
    }
}

FOR_EACH_PROCESSOR void mix_rows(const float* factors, const float* rows, std::size_t count, std::size_t stride,
                                 float* __restrict sum, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) sum[i] = 0;
    for (std::size_t number = 0; number < count; ++number, rows += stride)
        for (std::size_t i = 0; i < size; ++i) sum[i] += factors[number] * rows[i];
}

}  // namespace reme
