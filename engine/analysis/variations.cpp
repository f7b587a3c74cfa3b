#include "engine/analysis/variations.hpp"

#include <algorithm>
#include <utility>

#include "engine/analysis/defence.hpp"
#include "engine/analysis/estimate.hpp"
#include "engine/analysis/win_model.hpp"
#include "engine/search/search.hpp"

namespace inarow::analysis {
namespace {

// Each step ends by this part of the time.
constexpr double end_of_first_proof = 0.1;
constexpr double end_of_estimates = 0.6;
constexpr double end_of_unlikely_proof = 0.7;
constexpr double end_of_proofs = 0.85;
constexpr double end_of_shortening = 0.95;

/// A search for a quicker win ends after this, since it cannot tell when there is none.
constexpr std::int64_t nodes_to_shorten = 150'000;
constexpr std::int64_t first_nodes_per_defence = 40'000;

/// Quicker wins and longer defences come first.
bool is_better(const Variation& a, const Variation& b) {
    return std::pair(a.win, -a.forced_in.value_or(0)) > std::pair(b.win, -b.forced_in.value_or(0));
}

class VariationSearch {
public:
    VariationSearch(Workspace& workspace, const Position& position, std::size_t count,
                    const Analyser::TimeUsed& time_used)
        : workspace_(workspace),
          board_(workspace.board),
          solver_(workspace.load(position)),
          count_(count),
          time_used_(time_used),
          is_trivial_(board_.free_count() <= search::solvable_cells) {}

    std::vector<Variation> run() {
        // Step 1. Most forced wins are found at once.
        Solution win = solve_until(end_of_first_proof);
        if (win && count_ == 1) return {quickest_win(win)};

        // Step 2. The bots' search ranks the moves. If it sees a win, it shows the solver the way.
        Budget budget = until(end_of_estimates);
        std::vector<Estimate> estimates = estimate_best(board_, workspace_.scores, budget, count_);
        if (!win && !win.is_disproven) {
            const bool is_likely = search::is_win(estimates.front().score);
            if (is_likely) workspace_.proofs.forget_failures();
            win = solve_until(is_likely ? end_of_proofs : end_of_unlikely_proof);
        }

        // Step 3. Without a win, see whether any move holds.
        std::vector<Variation> variations;
        if (win) {
            variations.push_back(quickest_win(win));
            const Cell first = variations.front().moves.front();
            std::erase_if(estimates, [&](const Estimate& estimate) { return estimate.moves.front() == first; });
            if (estimates.size() == count_) estimates.pop_back();
        } else {
            Resistance resistance = find_resistance(estimates.front());
            if (resistance.is_lost) return losing_variations(std::move(resistance.lost));
            if (resistance.holds) include(estimates, *resistance.holds);
        }

        // Step 4. Look for a proof about each other move, in an equal share of the time that is left.
        const double start = std::min(time_used_(), end_of_shortening);
        for (std::size_t i = 0; i < estimates.size(); ++i) {
            const double share = static_cast<double>(i + 1) / static_cast<double>(estimates.size());
            variations.push_back(examine(estimates[i], win, start + (end_of_shortening - start) * share));
        }
        std::ranges::stable_sort(variations, is_better);
        variations.resize(std::min(variations.size(), count_));
        // The first variation speaks for the position, which is not proven to be lost.
        if (variations.front().forced_in.value_or(0) < 0) {
            variations.front().forced_in.reset();
            variations.front().win = expected_points({.score = -search::infinity});
        }
        return variations;
    }

private:
    [[nodiscard]] Budget until(double part, std::int64_t nodes = Budget::no_limit) const {
        return Budget(nodes, [this, part] { return !is_trivial_ && time_used_() >= part; });
    }

    Solution solve_until(double part) {
        Budget budget = until(part);
        return solver_.solve(budget);
    }

    Variation quickest_win(Solution win) {
        Budget shortening = until(end_of_shortening, nodes_to_shorten);
        win = shorten(solver_, shortening, win);
        Budget budget = until(1);
        return winning_variation(solver_, budget, win.won_in);
    }

    /// While the search is sure of a loss, a move that holds is tried again with more nodes.
    Resistance find_resistance(const Estimate& best) {
        Budget budget = until(end_of_proofs);
        for (std::int64_t nodes = first_nodes_per_defence;; nodes *= 4) {
            Resistance resistance = resist(solver_, budget, nodes, best.square());
            const bool could_go_on = resistance.holds && !budget.is_spent() && budget.used() >= nodes;
            if (!could_go_on || !search::is_loss(best.score)) return resistance;
        }
    }

    std::vector<Variation> losing_variations(std::vector<LostMove> moves) {
        Budget ranking = until(end_of_shortening);
        rank_defences(solver_, ranking, moves, count_);
        moves.resize(std::min(moves.size(), count_));
        Budget budget = until(1);
        std::vector<Variation> variations;
        variations.reserve(moves.size());
        for (const LostMove& move : moves) variations.push_back(losing_variation(solver_, budget, move));
        return variations;
    }

    /// Adds a move that holds where the search's favourite does not, unless the search sees it lose too.
    void include(std::vector<Estimate>& estimates, Square square) {
        if (std::ranges::count(estimates, square, &Estimate::square) > 0) return;
        Budget budget = until(end_of_shortening, first_nodes_per_defence);
        Estimate estimate = estimate_move(board_, workspace_.scores, budget, square);
        if (!search::is_loss(estimate.score)) estimates.push_back(std::move(estimate));
    }

    /// `win` is what is known of the position before the move.
    Variation examine(const Estimate& estimate, const Solution& win, double end) {
        const Cell move = estimate.moves.front();
        if ((board_.threats(board_.turn(), estimate.square()) & search::threat::five) != 0) return {{move}, 1, 1};
        Variation variation{estimate.moves, estimate.win};
        Budget budget = until(end);
        solver_.play(estimate.square(), budget);
        if (!has_legal_move(board_)) {
            variation = {{move}};
        } else if (search::is_win(estimate.score) || (win && estimate.score > 0)) {
            if (Resistance resistance = resist(solver_, budget, Budget::no_limit); resistance.is_lost) {
                rank_defences(solver_, budget, resistance.lost, 1);
                variation = variation_after(move, losing_variation(solver_, budget, resistance.lost.front()));
            }
        } else if (const Solution loss = solver_.solve(budget)) {
            Budget shortening(budget, first_nodes_per_defence);
            const int lost_in = shorten(solver_, shortening, loss).won_in;
            variation = variation_after(move, winning_variation(solver_, budget, lost_in));
        } else if (loss.is_disproven && win.is_disproven) {
            variation.win = 0.5;
        }
        board_.undo();
        return variation;
    }

    Workspace& workspace_;
    Board& board_;
    Solver solver_;
    std::size_t count_;
    const Analyser::TimeUsed& time_used_;
    /// Such a position is solved in about a millisecond, so the clock is ignored.
    bool is_trivial_;
};

}  // namespace

std::vector<Variation> best_variations(Workspace& workspace, const Position& position, std::size_t count,
                                       const Analyser::TimeUsed& time_used) {
    return VariationSearch(workspace, position, count, time_used).run();
}

}  // namespace inarow::analysis
