#include "engine/analysis/estimate.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>
#include <tuple>

#include "engine/analysis/win_model.hpp"
#include "engine/search/search.hpp"

namespace inarow::analysis {
namespace {

using search::infinity;
using search::is_decided;
using search::one_ply;

constexpr std::size_t longest_variation = 10;
constexpr int deepest_search = 60;
/// Once every wanted line is decided, these further plies look for a quicker win or a longer defence.
constexpr int plies_after_decision = 3;
constexpr int window = 50;

struct Candidate {
    Square square;
    int policy;
    int score = 0;
};

bool makes_five(const Board& board, Square square) {
    return (board.threats(board.turn(), square) & search::threat::five) != 0;
}

std::vector<Candidate> legal_candidates(const Board& board, const search::Squares& squares) {
    const search::Policy policy = board.policy(squares);
    const auto off_centre = [&](Square square) {
        const Cell cell = search::cell_of(square);
        return std::abs(2 * cell.row + 1 - board.rules().rows) + std::abs(2 * cell.col + 1 - board.rules().cols);
    };
    std::vector<Candidate> moves;
    for (std::size_t i = 0; i < squares.size(); ++i) {
        if (board.may_play(board.turn(), squares[i])) moves.push_back({squares[i], policy[i]});
    }
    std::ranges::stable_sort(moves, {}, [&](const Candidate& move) {
        return std::tuple(!makes_five(board, move.square), -move.policy, off_centre(move.square));
    });
    return moves;
}

search::Squares central_squares(const Rules& rules) {
    search::Squares squares;
    for (int row = (rules.rows - 3) / 2; row <= rules.rows / 2 + 1; ++row) {
        for (int col = (rules.cols - 3) / 2; col <= rules.cols / 2 + 1; ++col) {
            squares.push_back(search::square_of({row, col}));
        }
    }
    return squares;
}

std::vector<Cell> principal_variation(Board& board, const search::TranspositionTable& table, Square square) {
    std::vector<Cell> line;
    std::size_t played = 0;
    while (board.may_play(board.turn(), square) && line.size() < longest_variation) {
        line.push_back(search::cell_of(square));
        if (makes_five(board, square)) break;
        board.play(square);
        ++played;
        // The search stores no forced move.
        square = winning_square(board, board.turn());
        if (square == no_square) square = winning_square(board, other(board.turn()));
        if (square == no_square) square = table.find(board.key()).move;
    }
    for (; played > 0; --played) board.undo();
    return line;
}

/// Iterative deepening that keeps the best `count` moves in front, in order and with exact scores.
class MultiPvSearch {
public:
    MultiPvSearch(Board& board, search::TranspositionTable& table, Budget& budget, std::vector<Candidate> moves,
                  std::size_t count)
        : board_(board),
          table_(table),
          budget_(budget),
          moves_(std::move(moves)),
          count_(std::min(count, moves_.size())),
          paid_fouls_(board.foul_nodes()),
          limits_{.time_used = [this] { return pay(); }},
          tree_(board, table, limits_, board.free_count() <= search::solvable_cells) {}

    std::vector<Estimate> run() {
        table_.new_search();
        // The evaluation alone gives an answer, however little time there is.
        for (std::size_t i = 0; i < count_; ++i) moves_[i].score = static_score(moves_[i].square);
        const bool solvable = board_.free_count() <= search::solvable_cells;
        int last = solvable ? board_.free_count() : std::min(deepest_search, 2 * board_.free_count());
        for (int plies = solvable ? last : 1; plies <= last && !tree_.stopped(); ++plies) {
            search_all(plies * one_ply, !solvable);
            if (is_decided(moves_.front().score) && is_decided(moves_[count_ - 1].score)) {
                last = std::min(last, plies + plies_after_decision);
            }
        }
        pay();
        std::vector<Estimate> estimates;
        for (std::size_t i = 0; i < count_; ++i) {
            const int score = steadied(moves_[i].score);
            estimates.push_back({principal_variation(board_, table_, moves_[i].square), score,
                                 expected_points({score, board_.free_count(), board_.rules().k})});
        }
        std::ranges::stable_sort(estimates, std::greater{}, &Estimate::score);
        return estimates;
    }

private:
    /// Charges the budget for the work so far, and returns what the tree takes as the time used.
    double pay() {
        budget_.spend((tree_.nodes() - paid_nodes_) * move_cost(board_) + board_.foul_nodes() - paid_fouls_);
        paid_nodes_ = tree_.nodes();
        paid_fouls_ = board_.foul_nodes();
        return budget_.is_spent() ? 1 : 0;
    }

    /// Odd and even depths favour opposite sides, so this goes halfway back to the depth before.
    [[nodiscard]] int steadied(int score) const {
        const int best = moves_.front().score;
        if (!previous_best_ || is_decided(*previous_best_) || is_decided(best) || is_decided(score)) return score;
        return std::clamp(score + (*previous_best_ - best) / 2, -search::max_eval, search::max_eval);
    }

    int static_score(Square square) {
        if (makes_five(board_, square)) return search::win_in(1);
        board_.play(square);
        const int score = std::clamp(-board_.evaluate(), -search::max_eval, search::max_eval);
        board_.undo();
        return score;
    }

    /// Tries an aspiration window around the last score first.
    int exact_score(const Candidate& move, int depth) {
        if (depth > 3 * one_ply && !is_decided(move.score)) {
            const int alpha = move.score - window;
            const int beta = move.score + window;
            const int score = tree_.try_move(move.square, alpha, beta, depth - one_ply, 0, 0, true);
            if (score > alpha && score < beta) return score;
        }
        return tree_.try_move(move.square, -infinity, infinity, depth - one_ply, 0, 0, true);
    }

    void search_all(int depth, bool reduce) {
        const int top = std::ranges::max(moves_, {}, &Candidate::policy).policy;
        int rank = 0;
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            const Candidate move = moves_[i];
            const int alpha = i < count_ ? -infinity : moves_[count_ - 1].score;
            int score = search::win_in(1);
            if (!makes_five(board_, move.square)) {
                const int reduced_by = reduce ? tree_.root_reduction(depth, rank, top - move.policy) : 0;
                score = i < count_
                            ? exact_score(move, depth)
                            : tree_.try_move(move.square, alpha, infinity, depth - one_ply, 0, reduced_by, false);
            }
            if (tree_.stopped()) return;
            if (i == 0 && reduce && depth > one_ply) previous_best_ = move.score;
            if (!search::is_loss(score)) ++rank;
            if (score <= alpha) continue;
            moves_[i].score = score;
            for (std::size_t at = i; at > 0 && (at >= count_ || score > moves_[at - 1].score); --at) {
                std::swap(moves_[at], moves_[at - 1]);
            }
        }
    }

    Board& board_;
    search::TranspositionTable& table_;
    Budget& budget_;
    std::vector<Candidate> moves_;
    std::size_t count_;
    std::optional<int> previous_best_;
    std::int64_t paid_nodes_ = 0;
    std::int64_t paid_fouls_;
    search::Limits limits_;
    search::Tree tree_;
};

}  // namespace

std::vector<Estimate> estimate_best(Board& board, search::TranspositionTable& table, Budget& budget,
                                    std::size_t count) {
    std::vector<Candidate> moves;
    if (board.free_count() > search::solvable_cells && !has_five(board, board.turn())) {
        moves = legal_candidates(board, board.is_empty() ? central_squares(board.rules())
                                                         : search::candidates(board, search::danger_of(board)));
    }
    if (moves.size() < count) moves = legal_candidates(board, free_squares(board));
    return MultiPvSearch(board, table, budget, std::move(moves), count).run();
}

Estimate estimate_move(Board& board, search::TranspositionTable& table, Budget& budget, Square square) {
    return MultiPvSearch(board, table, budget, {{square, 0}}, 1).run().front();
}

}  // namespace inarow::analysis
