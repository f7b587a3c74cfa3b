#include "clients/load/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace inarow::load {
namespace {

// A bucket holds the values that share their top eight bits.
constexpr std::uint64_t buckets_per_octave = 128;

std::uint64_t bucket_of(std::uint64_t value) {
    const std::uint64_t dropped_bits = std::bit_width(value >> 8);
    return dropped_bits * buckets_per_octave + (value >> dropped_bits);
}

std::uint64_t top_of(std::uint64_t bucket) {
    const auto dropped_bits = std::max<std::uint64_t>(bucket / buckets_per_octave, 1) - 1;
    return ((bucket - dropped_bits * buckets_per_octave + 1) << dropped_bits) - 1;
}

}  // namespace

void Histogram::add(std::chrono::nanoseconds duration) {
    const std::uint64_t value = std::max(std::chrono::ceil<Micros>(duration), Micros{}).count();
    const auto bucket = bucket_of(value);
    if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
    ++buckets_[bucket];
    ++count_;
    largest_ = std::max(largest_, value);
}

Histogram::Micros Histogram::percentile(double fraction) const {
    const auto rank = static_cast<std::uint64_t>(std::ceil(fraction * static_cast<double>(count_)));
    std::uint64_t seen = 0;
    for (std::uint64_t bucket = 0; bucket < buckets_.size(); ++bucket) {
        seen += buckets_[bucket];
        if (seen > 0 && seen >= rank) return Micros(std::min(top_of(bucket), largest_));
    }
    return {};
}

}  // namespace inarow::load
