#include <cstring>

#include <immintrin.h>

#include "engine/network/layers.hpp"

namespace inarow::network {
namespace {

struct Avx2 {
    using Words = __m256i;
    using Sums = __m256i;

    static Words load(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
    static void store(void* to, Words words) { _mm256_storeu_si256(static_cast<__m256i*>(to), words); }
    static Words repeat(std::int16_t value) { return _mm256_set1_epi16(value); }
    static Words repeat_pair(const std::int16_t* pair) {
        std::int32_t both = 0;
        std::memcpy(&both, pair, sizeof both);
        return _mm256_set1_epi32(both);
    }
    static Words add(Words a, Words b) { return _mm256_add_epi16(a, b); }
    static Words subtract(Words a, Words b) { return _mm256_sub_epi16(a, b); }
    static Words max(Words a, Words b) { return _mm256_max_epi16(a, b); }
    static Words min(Words a, Words b) { return _mm256_min_epi16(a, b); }
    static Words multiply_high(Words a, Words b) { return _mm256_mulhrs_epi16(a, b); }

    static Sums no_sums() { return _mm256_setzero_si256(); }
    static Sums load_sums(const std::int32_t* from) { return load(from); }
    static Sums add_products(Sums sums, Words a, Words b) { return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)); }
    static Words narrow(Sums low, Sums high) {
        const Words packed =
            _mm256_packs_epi32(_mm256_srai_epi32(low, weight_bits), _mm256_srai_epi32(high, weight_bits));
        // Packing works within each half of a register, which leaves the middle quarters swapped.
        return _mm256_permute4x64_epi64(packed, 0b11'01'10'00);
    }
    static std::int32_t total(Sums sums) {
        const __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        const __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
    }
};

}  // namespace

constinit const Kernels avx2_kernels = Layers<Avx2>::kernels("AVX2");

}  // namespace inarow::network
