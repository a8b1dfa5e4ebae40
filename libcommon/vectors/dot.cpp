#include "vectors/dot.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace reme {
namespace {

#if defined(__x86_64__)
// The byte multiply wants one side unsigned, so the sign of a moves over to b.
__attribute__((target("avx2"))) std::int32_t avx2_dot_product(const std::int8_t* a, const std::int8_t* b,
                                                              std::size_t length) {
    __m256i sums = _mm256_setzero_si256();
    for (std::size_t at = 0; at < length; at += vector_lane_bytes) {
        const __m256i left = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + at));
        const __m256i right = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(b + at));
        const __m256i pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(left), _mm256_sign_epi8(right, left));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    __m128i total = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    total = _mm_hadd_epi32(total, total);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(total, total));
}
#endif

}  // namespace

std::int32_t portable_dot_product(const std::int8_t* a, const std::int8_t* b, std::size_t length) {
    std::int32_t sum = 0;
    // An inner loop of fixed length is one that compilers vectorise for any processor.
    for (std::size_t at = 0; at < length; at += vector_lane_bytes)
        for (std::size_t i = 0; i < vector_lane_bytes; ++i) sum += a[at + i] * b[at + i];
    return sum;
}

DotProduct best_dot_product() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) return avx2_dot_product;
#endif
    return portable_dot_product;
}

}  // namespace reme
