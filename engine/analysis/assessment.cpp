#include "engine/analysis/assessment.hpp"

#include "engine/analysis/defence.hpp"
#include "engine/analysis/estimate.hpp"
#include "engine/search/score.hpp"

namespace inarow::analysis {
namespace {

constexpr std::int64_t nodes_per_first_proof = 20'000;
constexpr std::int64_t nodes_per_second_proof = 50'000;
/// The solver goes on for this long if the search sees a win, or if a verdict rests on there being none.
constexpr std::int64_t nodes_per_long_proof = 400'000;
constexpr std::int64_t nodes_per_quicker_win = 30'000;
/// A search for a defence tries no further move after this.
constexpr std::int64_t nodes_per_defence_search = 400'000;

struct Finding {
    Solution win;
    Estimate best;  ///< It may be empty if there is a win.
};

/// The solver has had its first try at the position on the board. Now the search has one, and then guides a second.
Finding search_deeper(Workspace& workspace, Solver& solver, Budget& budget, std::int64_t proof_nodes) {
    Budget estimating(budget, nodes_per_estimate);
    Finding finding{.best = estimate_best(workspace.board, workspace.scores, estimating, 1).front()};
    const bool is_likely = search::is_win(finding.best.score);
    if (is_likely) workspace.proofs.forget_failures();
    Budget proving(budget, is_likely ? nodes_per_long_proof : proof_nodes);
    finding.win = solver.solve(proving);
    return finding;
}

}  // namespace

Variation assess(Workspace& workspace, const Position& position, Budget& budget) {
    Solver solver = workspace.load(position);
    Budget proving(budget, nodes_per_first_proof);
    Finding finding{solver.solve(proving)};
    if (!finding.win) finding = search_deeper(workspace, solver, budget, nodes_per_second_proof);
    if (!finding.win) return {finding.best.moves, finding.best.win};
    Budget shortening(budget, nodes_per_quicker_win);
    return winning_variation(solver, budget, shorten(solver, shortening, finding.win).won_in);
}

std::optional<Variation> find_defence(Workspace& workspace, const Position& position, Cell likeliest, Budget& budget) {
    Solver solver = workspace.load(position);
    Board& board = workspace.board;
    const std::int64_t end = budget.used() + nodes_per_defence_search;
    while (budget.used() < end && !budget.is_spent()) {
        Budget searching(budget, end - budget.used());
        Resistance resistance = resist(solver, searching, nodes_per_first_proof, search::square_of(likeliest));
        if (resistance.is_lost) {
            Budget shortening(budget, nodes_per_quicker_win);
            rank_defences(solver, shortening, resistance.lost, 1);
            return losing_variation(solver, budget, resistance.lost.front());
        }
        if (!resistance.holds) return std::nullopt;

        // A verdict will rest on this move, so it must withstand more than `assess` would try.
        const Cell move = search::cell_of(*resistance.holds);
        if (has_five(board, board.turn())) return Variation{{move}, 1, 1};
        solver.play(*resistance.holds, searching);
        if (!has_legal_move(board)) return Variation{{move}};
        const Finding reply = search_deeper(workspace, solver, budget, nodes_per_long_proof);
        board.undo();
        if (reply.win) continue;
        if (search::is_win(reply.best.score)) return std::nullopt;
        return variation_after(move, {reply.best.moves, reply.best.win});
    }
    return std::nullopt;
}

}  // namespace inarow::analysis
