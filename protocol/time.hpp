#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

using Millis = std::chrono::milliseconds;
using WallTime = std::chrono::sys_time<Millis>;

/// In UTC, with milliseconds: "2026-03-01T09:30:00.250Z".
std::string to_rfc3339(WallTime time);

/// Takes any offset from UTC, and drops what is finer than a millisecond.
std::optional<WallTime> parse_rfc3339(std::string_view text);

}  // namespace inarow
