// Reads and writes a time control in the form that the clients' --clock takes.
#pragma once

#include <string>
#include <string_view>

#include "protocol/terms.hpp"

namespace inarow::connection {

/// Reads minutes, and optionally "+" and the seconds gained with each move: "5+2", "3", "0.5+0.1".
/// Throws std::invalid_argument with a sentence that names the cause.
TimeControl parse_clock(std::string_view text);

/// Writes what parse_clock reads.
std::string format_clock(const TimeControl& clock);

}  // namespace inarow::connection
