#pragma once

#include <cstdint>
#include <optional>

#include "engine/cell.hpp"
#include "engine/grid.hpp"

namespace inarow {

/// What renju forbids x, in the order of precedence.
enum class Foul : std::uint8_t { Overline, DoubleFour, DoubleThree };

/// The first rule that x would break on this free cell. A move that makes exactly five breaks none.
std::optional<Foul> renju_foul(const Grid& grid, Cell cell);

}  // namespace inarow
