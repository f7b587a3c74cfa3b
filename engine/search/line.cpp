#include "engine/search/line.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace inarow::search {
namespace {

/// One bit for each cell of a line.
using Bits = std::uint64_t;

constexpr int middle = 32;

constexpr Bits bit(int index) {
    return Bits{1} << index;
}

/// The unblocked cells on both sides of the cell, which is at `middle` and counts as ours.
struct Segment {
    Bits own = bit(middle);
    Bits enemy = 0;
    int first = middle;
    int last = middle;
};

Segment read_segment(const Grid& grid, int reach, Side side, Cell cell, Direction direction) {
    Segment segment;
    for (const int sign : {-1, 1}) {
        for (int distance = 1; distance <= reach; ++distance) {
            const int index = middle + sign * distance;
            const char mark = grid[step(cell, direction, sign * distance)];
            if (mark == mark_of(side)) {
                segment.own |= bit(index);
            } else if (mark != free_mark) {
                if (mark != edge_mark) segment.enemy |= bit(index);
                break;
            }
            (sign < 0 ? segment.first : segment.last) = index;
        }
    }
    return segment;
}

/// k cells that would win if they were filled.
struct Window {
    int start;
    Bits missing;
    Bits defences;  ///< Where an opposing stone ruins it: in caro that can be just past its end.
};

/// The cells that lead to two windows which no single reply ruins, and whether there are such windows at all.
struct OpenPairs {
    bool any = false;
    Bits cells = 0;
};

OpenPairs find_open_pairs(std::span<const Window> windows, int missing, bool straight_only) {
    OpenPairs pairs;
    for (std::size_t i = 0; i < windows.size(); ++i) {
        for (const Window& later : windows.subspan(i + 1)) {
            if (straight_only && later.start != windows[i].start + 1) continue;
            const Bits shared = windows[i].missing & later.missing;
            if (std::popcount(shared) != missing - 1 || (windows[i].defences & later.defences) != shared) continue;
            pairs.any = true;
            pairs.cells |= shared;
        }
    }
    return pairs;
}

Line grade_line(int missing, const OpenPairs& pairs) {
    constexpr std::array closed{Line::Five, Line::Four, Line::Three, Line::Two, Line::One};
    constexpr std::array widest{Line::Five, Line::OpenFour, Line::WideThree, Line::VeryWideTwo, Line::VeryWideOne};
    if (!pairs.any) return closed[missing];
    // The narrowest open line has missing - 1 ways forward. Ones have so many that they are graded in steps of two.
    const int spare = std::popcount(pairs.cells) - (missing - 1);
    const int grade = 1 + (missing == 4 ? (spare + 1) / 2 : spare);
    return std::min(static_cast<Line>(static_cast<int>(closed[missing]) + grade), widest[missing]);
}

}  // namespace

Line classify(const Grid& grid, const Rules& rules, Side side, Cell cell, Direction direction) {
    const Segment segment = read_segment(grid, reach_of(rules), side, cell, direction);
    const bool has_fouls = rules.variant == Variant::Renju && side == Side::X;
    const int run = std::countr_one(segment.own >> middle) + std::countl_one(segment.own << (64 - middle));
    if (has_fouls && run > rules.k) return Line::Foul;

    const bool exact = !run_wins(rules, side, rules.k + 1, false);
    const bool needs_open_end = !run_wins(rules, side, rules.k, true);
    std::array<Window, max_board_side> nearest;
    std::size_t count = 0;
    int fewest = rules.k;
    const int last_start = std::min(middle, segment.last - rules.k + 1);
    for (int start = std::max(segment.first, middle - rules.k + 1); start <= last_start; ++start) {
        const Bits ends = bit(start - 1) | bit(start + rules.k);
        if (exact && (segment.own & ends) != 0) continue;
        const Bits shut = needs_open_end ? segment.enemy & ends : 0;
        if (shut == ends) continue;
        const Bits missing = ((bit(rules.k) - 1) << start) & ~segment.own;
        const int lacking = std::popcount(missing);
        if (lacking > fewest) continue;
        if (lacking < fewest) count = 0;
        fewest = lacking;
        nearest[count++] = {start, missing, shut == 0 ? missing : missing | (ends ^ shut)};
    }
    if (count == 0) return Line::Dead;
    if (fewest > 4) return Line::One;

    const OpenPairs pairs = find_open_pairs({nearest.data(), count}, fewest, has_fouls);
    if (has_fouls && fewest == 1 && count > 1 && !pairs.any) return Line::Foul;
    return grade_line(fewest, pairs);
}

}  // namespace inarow::search
