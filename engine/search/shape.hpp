#pragma once

#include <cstdint>

#include "engine/search/line.hpp"

namespace inarow::search {

/// The four lines through a cell for one side, four bits each. A taken cell is dead in all directions.
using Shape = std::uint16_t;

constexpr Line line_of(Shape shape, int direction) {
    return static_cast<Line>((shape >> (4 * direction)) & 15);
}

/// A set of the things that a stone on a cell would make.
using Threats = std::uint8_t;

namespace threat {
inline constexpr Threats open_three = 1;
inline constexpr Threats double_three = 2;
inline constexpr Threats four = 4;
inline constexpr Threats linked_four = 8;  ///< A four that prepares another four on a second line.
inline constexpr Threats four_three = 16;
inline constexpr Threats double_four = 32;  ///< Two ways to five: an open four, or two fours.
inline constexpr Threats five = 64;
inline constexpr Threats maybe_foul = 128;  ///< Only the full renju rule can tell.
}  // namespace threat

/// `has_fouls` is true for x in renju.
constexpr Threats threats_of(Shape shape, bool has_fouls) {
    int threes = 0;
    int open_threes = 0;
    int fours = 0;
    bool open_four = false;
    bool foul = false;
    for (int direction = 0; direction < 4; ++direction) {
        const Line line = line_of(shape, direction);
        if (line == Line::Five) return threat::five;
        threes += int{line == Line::Three};
        open_threes += int{line == Line::OpenThree || line == Line::WideThree};
        fours += int{line == Line::Four || line == Line::OpenFour};
        open_four = open_four || line == Line::OpenFour;
        foul = foul || line == Line::Foul;
    }
    if (has_fouls && (foul || fours >= 2)) return threat::maybe_foul;

    Threats threats = 0;
    if (open_threes >= 1) threats |= threat::open_three;
    if (open_threes >= 2) threats |= has_fouls ? threat::maybe_foul : threat::double_three;
    if (fours >= 1) threats |= threat::four;
    if (fours >= 1 && threes + open_threes >= 1) threats |= threat::linked_four;
    if (fours >= 1 && open_threes >= 1) threats |= threat::four_three;
    if (fours >= 2 || open_four) threats |= threat::double_four;
    return threats;
}

}  // namespace inarow::search
