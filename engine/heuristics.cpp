#include "engine/heuristics.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace inarow {
namespace {

constexpr int percent_of_wins_blocked = 85;

/// The spans of k cells through a cell that a side could still fill.
struct OpenSpans {
    int most_stones = 0;
    std::int64_t weight = 0;  ///< Each span counts double for each stone in it.
};

OpenSpans open_spans(const Position& position, Side side, Cell cell) {
    const Grid grid = position.grid();
    const int k = position.rules().k;
    OpenSpans spans;
    for (const Direction direction : directions) {
        int room = 0;
        int stones = 0;
        for (int offset = 1 - k; offset < k; ++offset) {
            const char mark = grid[step(cell, direction, offset)];
            if (mark != free_mark && mark != mark_of(side)) {
                room = stones = 0;
                continue;
            }
            stones += int{mark == mark_of(side)};
            if (++room > k) stones -= int{grid[step(cell, direction, offset - k)] == mark_of(side)};
            if (room < k) continue;
            spans.most_stones = std::max(spans.most_stones, stones);
            spans.weight += std::int64_t{1} << stones;
        }
    }
    return spans;
}

/// Returns the legal cell with the highest `score`, breaking ties at random.
template <class Score>
Cell best_cell(const Position& position, Prng& prng, Score score) {
    Cell best;
    std::int64_t highest = -1;
    int ties = 0;
    for (const Cell cell : position.legal_cells()) {
        const std::int64_t value = score(cell);
        if (value < highest) continue;
        ties = value == highest ? ties + 1 : 1;
        highest = value;
        if (prng.below(ties) == 0) best = cell;
    }
    return best;
}

/// A cell where `side` would win, and where the side to move may play.
std::optional<Cell> winning_cell(const Position& position, const search::Board& board, Side side) {
    std::optional<Cell> found;
    board.for_each_threat(side, search::threat::five, [&](search::Square square) {
        if (position.legality(search::cell_of(square)) == Legality::Legal) found = search::cell_of(square);
    });
    return found;
}

}  // namespace

Cell beginner_move(const Position& position, const search::Board& board, Prng& prng) {
    const Side us = position.turn();
    if (const auto win = winning_cell(position, board, us)) return *win;
    const bool defends = prng.below(100) < percent_of_wins_blocked;
    if (const auto block = winning_cell(position, board, other(us)); block && defends) return *block;
    if (board.is_empty() && position.rules().k > 3) return first_move(position.rules(), prng);

    return best_cell(position, prng, [&](Cell cell) {
        const int ours = open_spans(position, us, cell).most_stones;
        const int theirs = defends ? open_spans(position, other(us), cell).most_stones : 0;
        return std::max(10 * ours + 4, 10 * theirs) + prng.below(8);
    });
}

Cell line_building_move(const Position& position, Prng& prng) {
    return best_cell(position, prng, [&](Cell cell) {
        return 3 * open_spans(position, position.turn(), cell).weight +
               2 * open_spans(position, other(position.turn()), cell).weight;
    });
}

Cell first_move(const Rules& rules, Prng& prng) {
    const auto near_middle = [&](int length) {
        // Stray from the middle only where that leaves room for a line in every direction.
        const int spread = length > 2 * rules.k ? 1 : 0;
        return (length - 1) / 2 - spread + prng.below(2 * spread + 2 - length % 2);
    };
    return {near_middle(rules.rows), near_middle(rules.cols)};
}

}  // namespace inarow
