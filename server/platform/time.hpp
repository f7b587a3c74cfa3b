#pragma once

#include <algorithm>
#include <chrono>

#include "protocol/time.hpp"

namespace inarow {

/// What a running server measures with. It means nothing to another process, so WallTime is what gets stored.
using Instant = std::chrono::steady_clock::time_point;

/// Another machine's clock may run ahead of ours, but nothing happened in the future.
inline Instant instant_of(WallTime past, Instant now, WallTime wall_now) {
    return now - std::max(wall_now - past, Millis{0});
}

}  // namespace inarow
