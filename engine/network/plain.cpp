#include <algorithm>
#include <cstring>
#include <numeric>

#include "engine/network/layers.hpp"

namespace inarow::network {
namespace {

/// This defines what each operation means, on any processor.
struct Plain {
    using Words = std::array<std::int16_t, lanes>;
    /// Unsigned numbers may wrap around.
    using Sums = std::array<std::uint32_t, lanes / 2>;

    template <class Lane>
    static Words each(Lane lane) {
        Words words;
        for (std::size_t i = 0; i < lanes; ++i) words[i] = static_cast<std::int16_t>(lane(i));
        return words;
    }

    static Words load(const std::int16_t* from) {
        return each([&](std::size_t i) { return from[i]; });
    }
    static void store(std::int16_t* to, const Words& words) { std::memcpy(to, words.data(), sizeof words); }
    static Words repeat(std::int16_t value) {
        return each([&](std::size_t) { return value; });
    }
    static Words repeat_pair(const std::int16_t* pair) {
        return each([&](std::size_t i) { return pair[i % 2]; });
    }
    static Words add(Words a, Words b) {
        return each([&](std::size_t i) { return a[i] + b[i]; });
    }
    static Words subtract(Words a, Words b) {
        return each([&](std::size_t i) { return a[i] - b[i]; });
    }
    static Words max(Words a, Words b) {
        return each([&](std::size_t i) { return std::max(a[i], b[i]); });
    }
    static Words min(Words a, Words b) {
        return each([&](std::size_t i) { return std::min(a[i], b[i]); });
    }
    /// One factor must not be negative.
    static Words multiply_high(Words a, Words b) {
        return each([&](std::size_t i) { return (a[i] * b[i] + (1 << 14)) >> 15; });
    }

    static Sums no_sums() { return {}; }
    static Sums load_sums(const std::int32_t* from) {
        Sums sums;
        std::memcpy(sums.data(), from, sizeof sums);
        return sums;
    }
    static Sums add_products(Sums sums, Words a, Words b) {
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] += static_cast<std::uint32_t>(a[2 * i] * b[2 * i]) +
                       static_cast<std::uint32_t>(a[2 * i + 1] * b[2 * i + 1]);
        }
        return sums;
    }
    /// Drops `weight_bits`, and saturates.
    static Words narrow(Sums low, Sums high) {
        return each([&](std::size_t i) {
            const auto sum = static_cast<std::int32_t>(i < low.size() ? low[i] : high[i - low.size()]);
            return std::clamp(sum >> weight_bits, INT16_MIN, INT16_MAX);
        });
    }
    static std::int32_t total(Sums sums) { return static_cast<std::int32_t>(std::reduce(sums.begin(), sums.end())); }
};

}  // namespace

constinit const Kernels plain_kernels = Layers<Plain>::kernels("plain");

}  // namespace inarow::network
