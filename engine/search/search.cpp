#include "engine/search/search.hpp"

#include <algorithm>
#include <vector>

#include "engine/dice.hpp"

namespace inarow::search {
namespace {

constexpr int aspiration = 40;
/// Once the result is forced, these further plies look for a quicker win or a longer defence.
constexpr int plies_after_proof = 6;

struct RootMove {
    Square square;
    int promise;
    int whim;
    bool loses = false;
};

constexpr int plus(int score, int bonus) {
    return is_win(score) || is_loss(score) ? score : score + bonus;
}

/// Never empty, and the most promising first.
std::vector<RootMove> root_moves(const Position& position, const Board& board, const Limits& limits) {
    std::vector<RootMove> moves;
    const Promise promise(board);
    Dice dice(limits.seed, position.ply().count);
    const int whim = board.free_count() > solvable_cells ? limits.whim : 0;
    const auto add = [&](Square square) {
        if (position.legality(cell_of(square)) != Legality::Legal) return;
        moves.push_back({square, promise(square), dice.below(whim + 1)});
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
    // Of equal moves the first is played, so that is left to chance.
    for (std::size_t i = moves.size(); i > 1; --i) std::swap(moves[i - 1], moves[dice.below(i)]);
    if (board.free_count() > solvable_cells) std::ranges::stable_sort(moves, std::greater{}, &RootMove::promise);
    return moves;
}

/// Searches every move once, and keeps the best so far in front, even if the search is stopped.
int search_root(Tree& tree, std::vector<RootMove>& moves, int alpha, int beta, int depth, bool reduce) {
    const int top = std::ranges::max(moves, {}, &RootMove::promise).promise;
    int best = -infinity;
    int rank = 0;
    for (auto move = moves.begin(); move != moves.end() && best < beta; ++move) {
        const int less = reduce ? Tree::reduction(depth, rank, top - move->promise) * 2 / 3 : 0;
        const int found = tree.try_move(move->square, plus(alpha, -move->whim), plus(beta, -move->whim),
                                        depth - one_ply, 0, less, move == moves.begin());
        const int score = plus(found, move->whim);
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

/// Tries a narrow window round the last score first, and widens it until the score falls inside.
int search_around(Tree& tree, std::vector<RootMove>& moves, int expected, int depth) {
    const bool narrow = depth > 3 * one_ply && !is_win(expected) && !is_loss(expected);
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

}  // namespace

Result find_move(const Position& position, Board& board, Table& table, const Limits& limits) {
    std::vector<RootMove> moves = root_moves(position, board, limits);
    if (moves.size() == 1) return {cell_of(moves.front().square)};

    table.grow_older();
    const bool solvable = board.free_count() <= solvable_cells;
    Tree tree(board, table, limits, solvable);
    Result result;
    if (solvable) {
        result.plies = board.free_count();
        result.score = search_root(tree, moves, -infinity, infinity, result.plies * one_ply, false);
    }
    int last = solvable ? 0 : std::min(limits.plies, 2 * board.free_count());
    for (int plies = 1; plies <= last; ++plies) {
        const int score = search_around(tree, moves, result.score, plies * one_ply);
        if (tree.stopped()) break;
        result.score = score;
        result.plies = plies;
        if (is_win(score) || is_loss(score)) {
            last = std::min(last, plies + plies_after_proof);
        } else if (std::ranges::count(moves, false, &RootMove::loses) == 1) {
            break;
        }
    }
    result.move = cell_of(moves.front().square);
    result.nodes = tree.nodes();
    return result;
}

}  // namespace inarow::search
