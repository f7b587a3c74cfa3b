#include "engine/search/moves.hpp"

#include <algorithm>
#include <array>

namespace inarow::search {
namespace {

/// Calls `visit` with each free square along a line, as far as the side's stones could join it to `from`.
template <class Visit>
void walk_line(const Board& board, Side side, Square from, int direction, Visit visit) {
    const Grid grid = board.grid();
    const int reach = reach_of(board.rules());
    for (const int sign : {-1, 1}) {
        for (int distance = 1; distance <= reach; ++distance) {
            const Cell cell = step(cell_of(from), directions[direction], sign * distance);
            if (grid[cell] == free_mark) {
                visit(square_of(cell));
            } else if (grid[cell] != mark_of(side)) {
                break;
            }
        }
    }
}

/// Adds the squares on one line through `from` where the side would make at least `least`.
void add_line(SquareSet& set, const Board& board, Side side, Square from, int direction, Line least) {
    walk_line(board, side, from, direction, [&](Square square) {
        if (line_of(board.shape(side, square), direction) >= least) set.add(square);
    });
}

/// Where a stone might spoil the attacker's lines of at least `least` through `target`.
SquareSet defences(const Board& board, Side attacker, Square target, Line least) {
    SquareSet set;
    set.add(target);
    // In caro a stone also spoils a line from outside, where the attacker has nothing to gain.
    const Line on_line = board.rules().variant == Variant::Caro ? Line::Dead : least;
    for (int direction = 0; direction < 4; ++direction) {
        if (line_of(board.shape(attacker, target), direction) < least) continue;
        add_line(set, board, attacker, target, direction, on_line);
    }
    return set;
}

/// The squares that might spoil every one of the opponent's threats of one kind.
SquareSet common_defences(const Board& board, Threats kind, Line least) {
    const Side them = other(board.turn());
    SquareSet common;
    bool first = true;
    board.for_each_threat(them, kind, [&](Square target) {
        if (!board.may_play(them, target)) return;
        const SquareSet set = defences(board, them, target, least);
        if (first) common = set;
        common.keep_only(set);
        first = false;
    });
    return common;
}

/// Calls `visit` with the squares where the side to move may have to block the opponent's four on `target`.
template <class Visit>
void for_each_block(const Board& board, Square target, Visit visit) {
    const Side them = other(board.turn());
    for (int direction = 0; direction < 4; ++direction) {
        if (line_of(board.shape(them, target), direction) != Line::Four) continue;
        walk_line(board, them, target, direction, [&](Square square) {
            if (line_of(board.shape(them, square), direction) >= Line::Four) visit(square);
        });
    }
}

/// Where the opponent could make a four and a three that win, since blocking the four makes no four in return.
Square winning_four_three(const Board& board) {
    Square found = no_square;
    board.for_each_threat(other(board.turn()), threat::four_three, [&](Square target) {
        if (found != no_square) return;
        bool countered = false;
        for_each_block(board, target, [&](Square block) {
            countered = countered || (board.threats(board.turn(), block) & threat::four) != 0;
        });
        if (!countered) found = target;
    });
    return found;
}

SquareSet four_three_defences(const Board& board) {
    const Side us = board.turn();
    const Square target = winning_four_three(board);
    SquareSet set = defences(board, other(us), target, Line::Three);
    for_each_block(board, target, [&](Square block) {
        for (int direction = 0; direction < 4; ++direction) {
            if (line_of(board.shape(us, block), direction) < Line::Three) continue;
            add_line(set, board, us, block, direction, Line::Three);
        }
    });
    return set;
}

/// Returns the free squares within two cells of a stone, or within three along a line.
SquareSet near_stones(const Board& board) {
    const int rows = board.rules().rows;
    constexpr int margin = 3;
    std::array<std::uint32_t, max_board_side + 2 * margin> near{};
    for (int row = 0; row < rows; ++row) {
        const std::uint32_t stones = board.stones_in_row(row);
        const std::uint32_t block = stones | stones << 1 | stones >> 1 | stones << 2 | stones >> 2;
        const std::uint32_t rays = stones | stones << 3 | stones >> 3;
        for (int distance = -2; distance <= 2; ++distance) near[row + margin + distance] |= block;
        for (const int distance : {-3, 0, 3}) near[row + margin + distance] |= rays;
    }
    SquareSet set;
    const std::uint32_t on_board = (1U << board.rules().cols) - 1;
    for (int row = 0; row < rows; ++row) set.add_row(row, near[row + margin] & on_board & ~board.stones_in_row(row));
    return set;
}

}  // namespace

bool can_make(const Board& board, Side side, Threats wanted) {
    if ((board.threats(side) & threat::maybe_foul) == 0) return (board.threats(side) & wanted) != 0;
    bool found = false;
    board.for_each_threat(side, wanted, [&](Square square) { found = found || board.may_play(side, square); });
    return found;
}

bool threats_are_forcing(const Rules& rules, Side side) {
    return rules.variant != Variant::Caro && (rules.variant != Variant::Renju || side == Side::O);
}

Danger danger_of(const Board& board) {
    const Side them = other(board.turn());
    if ((board.threats(them) & threat::five) != 0) return Danger::Five;
    if (can_make(board, them, threat::double_four)) return Danger::DoubleFour;
    if (threats_are_forcing(board.rules(), them) && winning_four_three(board) != no_square) return Danger::FourThree;
    return Danger::None;
}

Squares candidates(const Board& board, Danger danger) {
    const int rows = board.rules().rows;
    if (danger == Danger::None) return near_stones(board).list(rows);
    if (danger == Danger::Five && board.rules().variant == Variant::Caro) {
        return common_defences(board, threat::five, Line::Five).list(rows);
    }
    if (danger == Danger::Five) {
        // With two fives to stop, one block is as good as the other.
        Squares block;
        board.for_each_threat(other(board.turn()), threat::five, [&](Square square) {
            if (block.empty()) block.push_back(square);
        });
        return block;
    }
    SquareSet set = danger == Danger::DoubleFour ? common_defences(board, threat::double_four, Line::Four)
                                                 : four_three_defences(board);
    board.for_each_threat(board.turn(), threat::four, [&](Square square) { set.add(square); });
    return set.list(rows);
}

}  // namespace inarow::search
