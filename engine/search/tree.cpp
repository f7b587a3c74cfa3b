#include "engine/search/tree.hpp"

#include <algorithm>
#include <array>

namespace inarow::search {
namespace {

constexpr bool causes_cutoff(const TranspositionTable::Entry& entry, int score, int alpha, int beta) {
    return (score >= beta && (entry.bound == Bound::Lower || entry.bound == Bound::Exact)) ||
           (score <= alpha && (entry.bound == Bound::Upper || entry.bound == Bound::Exact));
}

}  // namespace

int Tree::reduction(int depth, int rank, int policy_gap) const {
    if (rank == 0) return 0;
    const int per_doubling =
        16 * tuned_.rank_weight + tuned_.rank_depth_weight * log2_sixteenths(1 + std::max(depth, 0) / one_ply) / 8;
    return log2_sixteenths(rank + 1) * per_doubling / 256 + policy_gap * tuned_.policy_gap_weight / 16;
}

void Tree::play(Square square) {
    board_.play(square);
    // Renju's rule can cost far more than the move itself, so its work brings the next look at the clock nearer.
    const std::int64_t work = ++nodes_ + board_.foul_nodes();
    if (work < next_check_ || exhaustive_) return;
    next_check_ = work + (board_.has_line_cache() ? 256 : 8);
    stopped_ = stopped_ || nodes_ >= limits_.nodes || (limits_.time_used && limits_.time_used() >= 1);
}

int Tree::static_eval() const {
    // The clamp leaves room for the root to add noise.
    return std::clamp(board_.evaluate(), -max_eval / 2, max_eval / 2);
}

int Tree::try_move(Square square, int alpha, int beta, int depth, int ply, int reduction, bool first) {
    table_.prefetch(board_.key_after(square));
    play(square);
    int score = infinity;
    if (!first) {
        score = -search(-alpha - 1, -alpha, depth - reduction, ply + 1);
        if (score > alpha && reduction > 0 && depth > 0) score = -search(-alpha - 1, -alpha, depth, ply + 1);
    }
    if (first || (score > alpha && score < beta)) score = -search(-beta, -alpha, depth, ply + 1);
    board_.undo();
    return score;
}

int Tree::search(int alpha, int beta, int depth, int ply) {
    if (const auto win = immediate_win(ply)) return *win;
    if (board_.free_count() == 0 || stopped_) return 0;
    if (ply >= max_ply - 2) return static_eval();
    // Mate distance pruning: with no immediate win, none can be quicker than this.
    if (alpha >= win_in(ply + 3)) return alpha;
    const Side them = other(board_.turn());
    if ((board_.threats(them) & threat::five) != 0) return block_five(alpha, beta, depth, ply);
    if (beta <= -win_in(ply + 4)) return beta;

    const bool pv_node = beta - alpha > 1;
    const bool must_defend = can_make(board_, them, threat::double_four);
    const bool is_leaf = depth <= (must_defend ? -tuned_.leaf_defence : 0);
    const int eval = static_eval();
    if (is_leaf && eval >= beta) return eval;

    const TranspositionTable::Entry tt_entry = table_.find(board_.key());
    const int tt_score = shift_mate_score(tt_entry.score, -ply);
    const bool proven = (is_win(tt_score) && tt_score >= beta) || (is_loss(tt_score) && tt_score <= alpha);
    if (((!pv_node && tt_entry.depth >= depth) || proven) && causes_cutoff(tt_entry, tt_score, alpha, beta)) {
        return tt_score;
    }

    const bool may_prune = !pv_node && !exhaustive_ && !is_win(alpha) && !is_loss(beta);
    if (may_prune && !must_defend && eval - tuned_.futility_per_ply * depth / one_ply >= beta) return eval;

    const bool razored = may_prune && eval + tuned_.razor_base + tuned_.razor_per_ply * depth / one_ply <= alpha;
    if (is_leaf || razored || tt_entry.bound == Bound::None) {
        fours_left_ = tuned_.fours_per_leaf;
        if (const auto win = vcf(ply, no_square); win && (is_leaf || *win >= beta)) return *win;
        if (is_leaf || razored) return eval;
    }
    if (tt_entry.move == no_square && depth >= 4 * one_ply && !exhaustive_) depth -= tuned_.no_tt_move_reduction;
    return search_moves(alpha, beta, depth, ply, danger_of(board_), tt_entry.move);
}

int Tree::block_five(int alpha, int beta, int depth, int ply) {
    int best = -win_in(ply + 2);
    for (const Square square : candidates(board_, Danger::Five)) {
        if (!board_.may_play(board_.turn(), square)) continue;
        best = std::max(best, try_move(square, std::max(alpha, best), beta, depth, ply, 0, true));
        if (best >= beta) break;
    }
    return best;
}

int Tree::search_moves(int alpha, int beta, int depth, int ply, Danger danger, Square first) {
    const bool pv_node = beta - alpha > 1;
    const int next_depth = depth - (danger == Danger::DoubleFour ? tuned_.defence_cost : one_ply);
    MovePicker picker(board_, history_, danger, ply, first);
    std::array<Square, 16> failed{};
    std::size_t failures = 0;
    int best = -infinity;
    Square best_move = first;
    Bound bound = Bound::Upper;
    int rank = 0;
    for (Square square = picker.next(); square != no_square; square = picker.next()) {
        int reduced_by = exhaustive_ ? 0 : reduction(depth, rank, picker.policy_gap());
        if (pv_node) reduced_by = std::max(0, reduced_by - tuned_.pv_relief);
        // While every move so far loses, skipping the rest would claim a forced loss that may not be one.
        if (!is_loss(best) && reduced_by > std::max(depth, 0) + tuned_.prune_slack) break;

        const int score = try_move(square, alpha, beta, next_depth, ply, reduced_by, best == -infinity);
        if (stopped_) return 0;
        // A defence that plainly fails says nothing about how good the next one is.
        if (danger == Danger::None || !is_loss(score)) ++rank;
        best = std::max(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = square;
            bound = score >= beta ? Bound::Lower : Bound::Exact;
            if (score >= beta) break;
        } else if (failures < failed.size()) {
            failed[failures++] = square;
        }
    }
    if (best == -infinity) best = danger == Danger::None ? 0 : -win_in(ply + 4);
    if (bound != Bound::Upper) {
        history_.update(board_, ply, std::max(depth, 0) / one_ply, best_move, {failed.data(), failures});
    }
    table_.store(board_.key(), shift_mate_score(best, ply), depth, best_move, bound);
    return best;
}

std::optional<int> Tree::immediate_win(int ply) const {
    const Side us = board_.turn();
    const Threats ours = board_.threats(us);
    const Threats theirs = board_.threats(other(us));
    if ((ours & threat::five) != 0) return win_in(ply + 1);
    if ((theirs & threat::five) != 0) return std::nullopt;
    if ((ours & threat::double_four) != 0 && can_make(board_, us, threat::double_four)) return win_in(ply + 3);
    if ((ours & (threat::four_three | threat::double_three)) != 0 && (theirs & threat::four) == 0 &&
        threats_are_forcing(board_.rules(), us)) {
        return win_in(ply + 5);
    }
    return std::nullopt;
}

std::optional<int> Tree::vcf(int ply, Square previous) {
    const Side us = board_.turn();
    if (ply >= max_ply - 2) return std::nullopt;
    const bool must_block = (board_.threats(other(us)) & threat::five) != 0;
    // In renju a bare four wins if x may not block it.
    const bool any_four = must_block || (board_.threats(other(us)) & threat::maybe_foul) != 0;
    Squares fours;
    board_.for_each_threat(us, any_four ? threat::four : threat::linked_four, [&](Square square) {
        // Unrelated fours could be played in any order, and trying them all would cost more than it finds.
        const bool follows = previous == no_square || shared_direction(previous, square, board_.rules().k - 1) >= 0;
        if (must_block ? (board_.threats(other(us), square) & threat::five) != 0 : follows) fours.push_back(square);
    });
    for (const Square square : fours) {
        if (!board_.may_play(us, square)) continue;
        if (--fours_left_ < 0) break;
        play(square);
        const auto win = vcf_after_four(ply + 1, square);
        board_.undo();
        if (win) return win;
    }
    return std::nullopt;
}

std::optional<int> Tree::vcf_after_four(int ply, Square four) {
    if ((board_.threats(board_.turn()) & threat::five) != 0) return std::nullopt;
    int slowest = win_in(ply + 2);
    for (const Square block : candidates(board_, Danger::Five)) {
        if (!board_.may_play(board_.turn(), block)) continue;
        play(block);
        auto win = immediate_win(ply + 1);
        if (!win) win = vcf(ply + 1, four);
        board_.undo();
        if (!win) return std::nullopt;
        slowest = std::min(slowest, *win);
    }
    return slowest;
}

}  // namespace inarow::search
