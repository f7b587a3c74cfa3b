#include "engine/analysis/threats.hpp"

#include <algorithm>

namespace inarow::analysis {
namespace {

/// Calls `visit` with the last square of each five that the opponent could make, and the two cells past its ends.
template <class Visit>
void for_each_five(const Board& board, Visit visit) {
    const Side them = other(board.turn());
    const Grid grid = board.grid();
    board.for_each_threat(them, search::threat::five, [&](Square square) {
        for (int direction = 0; direction < 4; ++direction) {
            if (search::line_of(board.shape(them, square), direction) != search::Line::Five) continue;
            const auto past_end = [&](int sign) {
                Cell cell = step(search::cell_of(square), directions[direction], sign);
                while (grid[cell] == mark_of(them)) cell = step(cell, directions[direction], sign);
                return cell;
            };
            visit(square, past_end(-1), past_end(1));
        }
    });
}

bool ends_can_block(const Board& board) {
    return !run_wins(board.rules(), other(board.turn()), board.rules().k, true);
}

}  // namespace

Square winning_square(const Board& board, Side side) {
    Square found = no_square;
    board.for_each_threat(side, search::threat::five, [&](Square square) { found = std::min(found, square); });
    return found;
}

int plainly_legal_count(const Board& board) {
    int count = board.free_count();
    board.for_each_threat(board.turn(), search::threat::maybe_foul, [&](Square) { --count; });
    return count;
}

bool has_legal_move(const Board& board) {
    return plainly_legal_count(board) > 0 || search::can_make(board, board.turn(), search::threat::maybe_foul);
}

search::Squares free_squares(const Board& board) {
    search::SquareSet set;
    const std::uint32_t on_board = (1U << board.rules().cols) - 1;
    for (int row = 0; row < board.rules().rows; ++row) set.add_row(row, on_board & ~board.stones_in_row(row));
    return set.list(board.rules().rows);
}

Blocks::Blocks(const Board& board) {
    const Grid grid = board.grid();
    const char ours = mark_of(board.turn());
    bool first = true;
    for_each_five(board, [&](Square square, Cell before, Cell after) {
        Square open_end = no_square;
        if (ends_can_block(board)) {
            if (grid[before] == ours && grid[after] == free_mark) open_end = search::square_of(after);
            if (grid[after] == ours && grid[before] == free_mark) open_end = search::square_of(before);
        }
        if (first) {
            squares_ = {square, open_end};
            size_ = open_end == no_square ? 1 : 2;
            first = false;
        }
        std::size_t kept = 0;
        for (const Square block : *this) {
            if (block == square || block == open_end) squares_[kept++] = block;
        }
        size_ = kept;
    });
}

void add_five_squares(search::SquareSet& set, const Board& board) {
    for_each_five(board, [&](Square square, Cell before, Cell after) {
        set.add(square);
        for (const Cell end : {before, after}) {
            if (ends_can_block(board) && board.grid()[end] == free_mark) set.add(search::square_of(end));
        }
    });
}

int move_cost(const Board& board) {
    const Rules& rules = board.rules();
    // These are rough measurements.
    if (!board.has_line_cache()) return 2 * rules.k;
    return rules.rows * rules.cols > 400 ? 2 : 1;
}

}  // namespace inarow::analysis
