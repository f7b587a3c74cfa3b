// A time control as players write it, for the clients' --clock.
#pragma once

#include <string>
#include <string_view>

#include "protocol/terms.hpp"

namespace inarow {

/// Reads minutes, and optionally "+" and the seconds gained with each move: "5+2", "3", "0.5+0.1".
/// Throws std::invalid_argument with a sentence that names the cause.
TimeControl parse_clock(std::string_view text);

std::string to_string(const TimeControl& clock);

}  // namespace inarow
