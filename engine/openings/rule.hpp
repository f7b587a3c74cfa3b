#pragma once

#include <cstdint>

namespace inarow {

/// How a game's first stones are placed, and who gets which colour.
/// Stored games hold these numbers, so add new values at the end only.
enum class OpeningRule : std::uint8_t { None, Swap2, Taraguchi10 };

/// What the one to act in an opening may do besides placing a stone. `X` and `O` take that colour.
/// Stored games hold these numbers, so add new values at the end only.
enum class OpeningOption : std::uint8_t { X, O, PlaceTwo, Propose };

}  // namespace inarow
