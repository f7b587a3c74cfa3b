#pragma once

#include <chrono>

#include "protocol/terms.hpp"

namespace inarow {

/// What a running server measures with. It means nothing to another process.
using Instant = std::chrono::steady_clock::time_point;

/// What is stored.
using WallTime = std::chrono::sys_time<Millis>;

}  // namespace inarow
