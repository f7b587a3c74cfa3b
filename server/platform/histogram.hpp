#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <numeric>

namespace inarow {

/// Durations in buckets. One thread writes and any may read, so recording takes no lock.
class Histogram {
public:
    static constexpr std::array bounds_seconds{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01,
                                               0.025,  0.05,    0.1,    0.25,  0.5,    1.0,   5.0};

    void record(std::chrono::duration<double> duration) {
        const auto bucket = std::ranges::lower_bound(bounds_seconds, duration.count()) - bounds_seconds.begin();
        add(counts_[static_cast<std::size_t>(bucket)], std::uint64_t{1});
        add(sum_, duration.count());
    }

    /// The bucket after the last bound holds the rest.
    [[nodiscard]] std::uint64_t count(std::size_t bucket) const { return counts_[bucket]; }
    [[nodiscard]] std::uint64_t total() const {
        return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
    }
    [[nodiscard]] double sum_seconds() const { return sum_; }

private:
    template <class Number>
    static void add(std::atomic<Number>& total, Number amount) {
        total.store(total.load(std::memory_order_relaxed) + amount, std::memory_order_relaxed);
    }

    std::array<std::atomic<std::uint64_t>, bounds_seconds.size() + 1> counts_{};
    std::atomic<double> sum_{0};
};

}  // namespace inarow
