#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "server/platform/time.hpp"

namespace inarow {

struct Rate {
    double per_second = 0;  ///< Zero is no limit.
    double burst = 0;
};

/// The bucket is kept as the one moment at which it will be full again.
class TokenBucket {
public:
    /// How long until there is a token; none if there is one now.
    [[nodiscard]] std::optional<Millis> shortage(Rate rate, Instant now) const {
        if (rate.per_second <= 0 || is_full(now)) return std::nullopt;
        const auto wait = full_at_ - now - (interval(rate) * (std::max(rate.burst, 1.0) - 1));
        return wait > Millis{0} ? std::optional(std::chrono::ceil<Millis>(wait)) : std::nullopt;
    }

    /// Takes tokens if there is at least one, or else tells the shortage. A large cost leaves the bucket in debt.
    std::optional<Millis> take(Rate rate, Instant now, double cost = 1) {
        const auto wait = shortage(rate, now);
        if (!wait) spend(rate, now, cost);
        return wait;
    }

    /// Takes tokens even from a bucket that is in debt.
    void spend(Rate rate, Instant now, double cost) {
        if (rate.per_second > 0) full_at_ = std::max(full_at_, now) + interval(rate, cost);
    }

    [[nodiscard]] bool is_full(Instant now) const { return full_at_ <= now; }

private:
    static Instant::duration interval(Rate rate, double tokens = 1) {
        return std::chrono::round<Instant::duration>(std::chrono::duration<double>(tokens / rate.per_second));
    }

    Instant full_at_;
};

}  // namespace inarow
