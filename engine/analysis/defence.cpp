#include "engine/analysis/defence.hpp"

#include <algorithm>
#include <functional>

namespace inarow::analysis {
namespace {

/// A search for a quicker win against one defence gives up after this much.
constexpr std::int64_t nodes_per_shortening = 12'000;
/// Further down a line, the choice of defence matters less.
constexpr std::int64_t nodes_per_line_move = 6'000;

Solution solve_after(Solver& solver, Budget& budget, Square square, int within,
                     std::optional<std::uint64_t> twin = std::nullopt) {
    solver.play(square, budget);
    const Solution solution = solver.solve(budget, within, twin);
    solver.board().undo();
    return solution;
}

/// Returns the legal moves among `squares`, the likeliest defence first.
std::vector<Square> ordered_defences(const Board& board, const search::Squares& squares) {
    std::vector<Square> moves;
    for (const Square square : squares) {
        if (board.may_play(board.turn(), square)) moves.push_back(square);
    }
    std::ranges::stable_sort(moves, std::greater{}, [&](Square square) { return defence_value(board, square); });
    return moves;
}

/// Returns the key of the position after a pass, which is the twin of those after most moves.
std::uint64_t key_after_pass(Board& board) {
    board.pass();
    const std::uint64_t key = board.key();
    board.pass();
    return key;
}

/// The side to move must be proven to lose in `within` moves.
LostMove longest_defence(Solver& solver, Budget& budget, int within) {
    const Board& board = solver.board();
    std::vector<Square> squares = ordered_defences(board, solver.defences(budget, within));
    if (squares.empty()) return {ordered_defences(board, free_squares(board)).front(), within};

    std::vector<LostMove> moves;
    for (const Square square : squares) {
        Budget table_only(budget, 0);
        if (const Solution known = solve_after(solver, table_only, square, within)) {
            moves.push_back({square, known.won_in});
        }
    }
    if (moves.empty()) return {squares.front(), within};
    Budget part(budget, nodes_per_line_move);
    rank_defences(solver, part, moves, 1);
    return moves.front();
}

}  // namespace

Resistance resist(Solver& solver, Budget& budget, std::int64_t nodes_per_move, Square first) {
    Board& board = solver.board();
    if (has_five(board, board.turn())) return {.holds = winning_square(board, board.turn())};
    std::vector<Square> moves = ordered_defences(board, free_squares(board));
    std::ranges::stable_partition(moves, [&](Square square) { return square == first; });

    Resistance resistance;
    const std::uint64_t twin = key_after_pass(board);
    const bool must_block = has_five(board, other(board.turn()));
    const Blocks blocks(board);
    for (const Square square : moves) {
        if (must_block && std::ranges::count(blocks, square) == 0) {
            resistance.lost.push_back({square, 1, true});
            continue;
        }
        if (!must_block && !resistance.lost.empty() && budget.is_spent()) return resistance;
        // One move has lost, so probably most do, and in the same way as a pass.
        if (!must_block && resistance.lost.size() == 1) {
            Budget part(budget, nodes_per_move / 4);
            board.pass();
            solver.solve(part);
            board.pass();
        }
        Budget part(budget, nodes_per_move);
        const Solution solution = solve_after(solver, part, square, longest_proof, twin);
        if (!solution) {
            if (solution.is_disproven || !budget.is_spent()) resistance.holds = square;
            return resistance;
        }
        resistance.lost.push_back({square, solution.won_in});
    }
    resistance.is_lost = true;
    return resistance;
}

Solution shorten(Solver& solver, Budget& budget, Solution solution) {
    while (const Solution quicker = solver.solve(budget, solution.won_in - 1)) solution = quicker;
    return solution;
}

void rank_defences(Solver& solver, Budget& budget, std::vector<LostMove>& moves, std::size_t count) {
    // Most moves lose in the same way as the last one that was shortened.
    std::optional<std::uint64_t> twin;
    for (;;) {
        std::ranges::stable_sort(moves, std::greater{}, &LostMove::lost_in);
        const auto last = moves.begin() + static_cast<std::ptrdiff_t>(std::min(count, moves.size()));
        const auto move = std::ranges::find(moves.begin(), last, false, &LostMove::is_tight);
        if (move == last || budget.is_spent()) return;
        Budget part(budget, nodes_per_shortening);
        if (const Solution quicker = solve_after(solver, part, move->square, move->lost_in - 1, twin)) {
            move->lost_in = quicker.won_in;
            twin = solver.board().key_after(move->square);
        } else {
            move->is_tight = true;
        }
    }
}

Variation variation_after(Cell move, Variation reply) {
    reply.moves.insert(reply.moves.begin(), move);
    reply.win = 1 - reply.win;
    if (reply.forced_in) reply.forced_in = *reply.forced_in > 0 ? -*reply.forced_in : 1 - *reply.forced_in;
    return reply;
}

Variation winning_variation(Solver& solver, Budget& budget, int within) {
    const Solution solution = solver.solve(budget, within);
    // The table may have lost a part of the proof, and then the line ends early.
    if (!solution) return {{}, 1, within};
    if (solution.won_in == 1) return {{search::cell_of(solution.move)}, 1, 1};
    solver.play(solution.move, budget);
    Variation variation =
        variation_after(search::cell_of(solution.move),
                        losing_variation(solver, budget, longest_defence(solver, budget, solution.won_in - 1)));
    solver.board().undo();
    // The line follows only one defence, so it may be shorter than the proof.
    variation.forced_in = solution.won_in;
    return variation;
}

Variation losing_variation(Solver& solver, Budget& budget, const LostMove& move) {
    solver.play(move.square, budget);
    Variation reply = winning_variation(solver, budget, move.lost_in);
    solver.board().undo();
    reply.forced_in = move.lost_in;
    return variation_after(search::cell_of(move.square), std::move(reply));
}

}  // namespace inarow::analysis
