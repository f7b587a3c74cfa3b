#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace inarow::load {

/// Counts durations, to within 1%, in memory that does not grow with their number.
class Histogram {
public:
    using Micros = std::chrono::microseconds;

    void add(std::chrono::nanoseconds duration);

    [[nodiscard]] std::uint64_t count() const { return count_; }
    /// Returns the quantile, rounded up. A fraction of 1 gives the exact maximum, and an empty histogram gives 0.
    [[nodiscard]] Micros percentile(double fraction) const;

private:
    std::vector<std::uint64_t> buckets_;
    std::uint64_t count_ = 0;
    std::uint64_t largest_ = 0;
};

}  // namespace inarow::load
