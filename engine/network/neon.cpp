#include <cstring>

#include <arm_neon.h>

#include "engine/network/layers.hpp"

namespace inarow::network {
namespace {

struct Neon {
    struct Words {
        int16x8_t low;
        int16x8_t high;
    };
    struct Sums {
        int32x4_t low;
        int32x4_t high;
    };

    static Words load(const std::int16_t* from) { return {vld1q_s16(from), vld1q_s16(from + 8)}; }
    static void store(std::int16_t* to, Words words) {
        vst1q_s16(to, words.low);
        vst1q_s16(to + 8, words.high);
    }
    static Words repeat(std::int16_t value) { return {vdupq_n_s16(value), vdupq_n_s16(value)}; }
    static Words repeat_pair(const std::int16_t* pair) {
        std::int32_t both = 0;
        std::memcpy(&both, pair, sizeof both);
        const int16x8_t repeated = vreinterpretq_s16_s32(vdupq_n_s32(both));
        return {repeated, repeated};
    }
    static Words add(Words a, Words b) { return {vaddq_s16(a.low, b.low), vaddq_s16(a.high, b.high)}; }
    static Words subtract(Words a, Words b) { return {vsubq_s16(a.low, b.low), vsubq_s16(a.high, b.high)}; }
    static Words max(Words a, Words b) { return {vmaxq_s16(a.low, b.low), vmaxq_s16(a.high, b.high)}; }
    static Words min(Words a, Words b) { return {vminq_s16(a.low, b.low), vminq_s16(a.high, b.high)}; }
    static Words multiply_high(Words a, Words b) {
        return {vqrdmulhq_s16(a.low, b.low), vqrdmulhq_s16(a.high, b.high)};
    }

    static Sums no_sums() { return {vdupq_n_s32(0), vdupq_n_s32(0)}; }
    static Sums load_sums(const std::int32_t* from) { return {vld1q_s32(from), vld1q_s32(from + 4)}; }
    static Sums add_products(Sums sums, Words a, Words b) {
        const auto pairs = [](int16x8_t left, int16x8_t right) {
            return vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)), vmull_high_s16(left, right));
        };
        return {vaddq_s32(sums.low, pairs(a.low, b.low)), vaddq_s32(sums.high, pairs(a.high, b.high))};
    }
    static Words narrow(Sums low, Sums high) {
        const auto pack = [](Sums sums) {
            return vcombine_s16(vqshrn_n_s32(sums.low, weight_bits), vqshrn_n_s32(sums.high, weight_bits));
        };
        return {pack(low), pack(high)};
    }
    static std::int32_t total(Sums sums) { return vaddvq_s32(vaddq_s32(sums.low, sums.high)); }
};

}  // namespace

constinit const Kernels neon_kernels = Layers<Neon>::kernels("NEON");

}  // namespace inarow::network
