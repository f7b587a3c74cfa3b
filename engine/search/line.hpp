#pragma once

#include <cstdint>

#include "engine/grid.hpp"
#include "engine/rules.hpp"

namespace inarow::search {

/// What a stone on a free cell would make along one line, weakest first. The names are gomoku's, but they count what
/// is missing: for any k, a four lacks one stone and a three lacks two. An open line is one that a single reply cannot
/// stop from becoming the next open line up; a wide or very wide one has more ways to get there.
enum class Line : std::uint8_t {
    Dead,
    One,
    OpenOne,
    WideOne,
    VeryWideOne,
    Two,
    OpenTwo,
    WideTwo,
    VeryWideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
    Foul,  ///< Renju's overline, or two fours on this one line.
};

/// How far along a line a stone can change a cell's `Line`.
constexpr int reach_of(const Rules& rules) {
    return is_tournament(rules.variant) ? rules.k : rules.k - 1;
}

/// The result depends only on the variant, k and the marks within `reach_of` the cell.
Line classify(const Grid& grid, const Rules& rules, Side side, Cell cell, Direction direction);

}  // namespace inarow::search
