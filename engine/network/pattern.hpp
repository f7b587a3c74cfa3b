#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/search/rings.hpp"

/// The network's inputs. A pattern is what one side sees from a free cell along one line: on each hand, its own stones
/// and the free cells, as far as an opposing stone or the edge.
namespace inarow::network {

inline constexpr int line_length = 5;
/// The cell past the end of a five matters only where an overline or a blocked five does not win.
inline constexpr int longest_reach = line_length;

/// An arm is one hand of a pattern. Plus one, it is a leading 1 and then a bit for each cell, nearest first.
inline constexpr int arm_count = (2 << longest_reach) - 1;
/// A pattern is the arm before the cell times this, plus the arm after it.
inline constexpr int arm_stride = arm_count + 1;
inline constexpr int pattern_count = arm_count * arm_stride;

using Pattern = std::uint16_t;

namespace detail {

/// The table is indexed by the stretch of `longest_reach` cells on that hand. It holds both sides' parts of their
/// patterns in one word, so that one addition makes both.
constexpr auto arms(bool is_after) {
    std::array<std::uint32_t, 1 << 2 * longest_reach> table{};
    for (std::size_t stretch = 0; stretch < table.size(); ++stretch) {
        BySide<Pattern> parts;
        for (const Side side : both_sides) {
            int arm = 1;
            for (int distance = 0; distance < longest_reach; ++distance) {
                const search::Stretch cell = stretch >> 2 * (is_after ? distance : longest_reach - 1 - distance) & 3;
                if (cell != 0 && cell != search::stone_bits(side)) break;
                arm = 2 * arm + int{cell != 0};
            }
            parts[side] = static_cast<Pattern>((arm - 1) * (is_after ? 1 : arm_stride));
        }
        table[stretch] = std::bit_cast<std::uint32_t>(parts);
    }
    return table;
}

inline constexpr auto arms_before = arms(false);
inline constexpr auto arms_after = arms(true);

}  // namespace detail

/// The stretch starts `Reach` short of the cell. What lies out of reach reads as free.
template <int Reach>
[[gnu::always_inline]] inline BySide<Pattern> patterns_in(search::Stretch stretch) {
    constexpr search::Stretch hand = (1 << 2 * Reach) - 1;
    return std::bit_cast<BySide<Pattern>>(detail::arms_before[(stretch & hand) << 2 * (longest_reach - Reach)] +
                                          detail::arms_after[stretch >> (2 * Reach + 2) & hand]);
}

inline BySide<Pattern> patterns_at(const search::Rings& rings, int reach, search::Square square, int direction) {
    const search::Stretch stretch = rings.from(square, direction, reach);
    return reach == longest_reach ? patterns_in<longest_reach>(stretch) : patterns_in<longest_reach - 1>(stretch);
}

}  // namespace inarow::network
