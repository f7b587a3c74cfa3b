#include "engine/search/search.hpp"

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "engine/prng.hpp"

namespace inarow::search {
namespace {

/// Once the result is forced, these further plies look for a quicker win or a longer defence.
constexpr int plies_after_proof = 6;

struct RootMove {
    Square square;
    int policy;
    int noise;
    bool loses = false;
};

constexpr int add_noise(int score, int bonus) {
    return is_decided(score) ? score : score + bonus;
}

/// The list is never empty, and it is ordered by policy.
std::vector<RootMove> root_moves(const Position& position, const Board& board, const Limits& limits) {
    std::vector<RootMove> moves;
    Squares squares;
    Prng prng(limits.seed, position.ply().count);
    const int noise = board.free_count() > solvable_cells ? limits.noise : 0;
    const auto add = [&](Square square) {
        if (position.legality(cell_of(square)) != Legality::Legal) return;
        squares.push_back(square);
        moves.push_back({square, 0, prng.below(noise + 1)});
    };
    board.for_each_threat(board.turn(), threat::five, add);
    if (!moves.empty()) return {moves.front()};

    const Danger danger = danger_of(board);
    if (danger != Danger::None || board.free_count() > solvable_cells) {
        for (const Square square : candidates(board, danger)) add(square);
    }
    if (moves.empty()) {
        for (const Cell cell : position.legal_cells()) add(square_of(cell));
    }
    const Policy policy = board.policy(squares);
    for (std::size_t i = 0; i < moves.size(); ++i) moves[i].policy = policy[i];
    // The first of equal moves is played, so their order is shuffled.
    prng.shuffle(moves);
    if (board.free_count() > solvable_cells) std::ranges::stable_sort(moves, std::greater{}, &RootMove::policy);
    return moves;
}

/// Searches every move once, and keeps the best so far in front, even if the search is stopped.
int search_root(Tree& tree, std::vector<RootMove>& moves, int alpha, int beta, int depth, bool reduce) {
    const int top = std::ranges::max(moves, {}, &RootMove::policy).policy;
    int best = -infinity;
    int rank = 0;
    for (auto move = moves.begin(); move != moves.end() && best < beta; ++move) {
        const int reduced_by = reduce ? tree.root_reduction(depth, rank, top - move->policy) : 0;
        const int found = tree.try_move(move->square, add_noise(alpha, -move->noise), add_noise(beta, -move->noise),
                                        depth - one_ply, 0, reduced_by, move == moves.begin());
        const int score = add_noise(found, move->noise);
        if (tree.stopped()) break;
        move->loses = is_loss(score);
        if (!move->loses) ++rank;
        // Any move is better than one that is known to lose, even if it falls short of the window.
        if (score > alpha || (is_loss(best) && !move->loses)) std::rotate(moves.begin(), move, move + 1);
        best = std::max(best, score);
        alpha = std::max(alpha, score);
    }
    return best;
}

/// Tries an aspiration window around the last score first, and widens it until the score falls inside.
int aspiration_search(Tree& tree, std::vector<RootMove>& moves, int expected, int aspiration, int depth) {
    const bool narrow = depth > 3 * one_ply && !is_decided(expected);
    int alpha = narrow ? expected - aspiration : -infinity;
    int beta = narrow ? expected + aspiration : infinity;
    for (int margin = 2 * aspiration;; margin *= 2) {
        const int score = search_root(tree, moves, alpha, beta, depth, true);
        if (tree.stopped() || (score > alpha && score < beta)) return score;
        if (score <= alpha) {
            alpha = is_loss(score - margin) ? -infinity : score - margin;
        } else {
            beta = is_win(score + margin) ? infinity : score + margin;
        }
    }
}

/// Stops a search that may save its time, the sooner the clearer its choice is.
class TimeSaver {
public:
    bool is_enough(double time_used, Square best, int score) {
        doubt_ = doubt_ / 2 + (best_ != no_square && best != best_ ? 1 : 0);
        // Odd and even depths favour opposite sides, so the fall is measured from two plies back.
        const double fall = std::clamp(2.0 * (scores_[0] - score) / score_unit, 0.0, 1.0);
        best_ = best;
        scores_ = {scores_[1], score};
        return time_used > least_share * (1 + doubt_ + fall);
    }

private:
    static constexpr double least_share = 0.2;

    Square best_ = no_square;
    std::array<int, 2> scores_{};
    double doubt_ = 0;
};

Result deepen(Board& board, TranspositionTable& table, const Limits& limits, std::vector<RootMove> moves) {
    const bool solvable = board.free_count() <= solvable_cells;
    Tree tree(board, table, limits, solvable);
    Result result;
    if (solvable) {
        result.plies = board.free_count();
        result.score = search_root(tree, moves, -infinity, infinity, result.plies * one_ply, false);
    }
    TimeSaver saver;
    int last = solvable ? 0 : std::min(limits.plies, 2 * board.free_count());
    for (int plies = 1; plies <= last; ++plies) {
        const int score =
            aspiration_search(tree, moves, result.score, board.model().parameters.aspiration, plies * one_ply);
        if (tree.stopped()) break;
        result.score = score;
        result.plies = plies;
        if (is_decided(score)) {
            last = std::min(last, plies + plies_after_proof);
        } else if (std::ranges::count(moves, false, &RootMove::loses) == 1) {
            break;
        }
        if (limits.saves_time && saver.is_enough(limits.time_used(), moves.front().square, score)) break;
    }
    result.move = cell_of(moves.front().square);
    result.nodes = tree.nodes();
    return result;
}

}  // namespace

Result find_move(const Position& position, Board& board, TranspositionTable& table, const Limits& limits,
                 std::span<Board> helpers) {
    const std::vector<RootMove> moves = root_moves(position, board, limits);
    if (moves.size() == 1) return {cell_of(moves.front().square)};
    table.new_search();

    // This is lazy SMP: the threads drift apart, and each then finds the others' results in the table.
    std::vector<Result> results(helpers.size());
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < helpers.size() && board.free_count() > solvable_cells; ++i) {
        threads.emplace_back([&, i](const std::stop_token& stop) {
            helpers[i].set(position, board.model());
            results[i] =
                deepen(helpers[i], table,
                       {.plies = limits.plies, .time_used = [&] { return stop.stop_requested() ? 1.0 : 0.0; }}, moves);
        });
    }
    Result best = deepen(board, table, limits, moves);
    for (std::jthread& thread : threads) thread.request_stop();
    threads.clear();
    const auto merit = [](const Result& result) { return is_win(result.score) ? result.score : result.plies; };
    for (const Result& result : results) {
        if (merit(result) > merit(best)) best = result;
    }
    return best;
}

}  // namespace inarow::search
