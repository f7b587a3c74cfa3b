#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "engine/search/ordering.hpp"
#include "engine/search/score.hpp"
#include "engine/search/table.hpp"

namespace inarow::search {

struct Limits {
    int plies = 60;
    std::int64_t nodes = std::numeric_limits<std::int64_t>::max();
    int noise = 0;  ///< Each move gets a random bonus of up to this, which never outweighs a forced result.
    std::uint64_t seed = 0;
    std::function<double()> time_used;  ///< This works as for `Bot`, and may be empty.
    bool saves_time = false;            ///< This works as `Pace::Saving`.
};

/// The search below the root: principal-variation alpha-beta, with runs of fours followed to their end at the leaves.
class Tree {
public:
    /// An `exhaustive` search prunes nothing that could change the result, and ignores the limits.
    Tree(Board& board, TranspositionTable& table, const Limits& limits, bool exhaustive)
        : board_(board), tuned_(board.model().parameters), table_(table), limits_(limits), exhaustive_(exhaustive) {}

    /// Plays a move at `ply` and returns its score, searched to `depth` from here, or less deep if it is a late move
    /// and seems no better than `alpha`. Scores are invalid once the search has `stopped`.
    int try_move(Square square, int alpha, int beta, int depth, int ply, int reduction, bool first);

    /// Returns the late move reduction for the move that comes after `rank` others.
    [[nodiscard]] int reduction(int depth, int rank, int policy_gap) const;
    /// A mistake at the root costs most, so its moves are reduced less.
    [[nodiscard]] int root_reduction(int depth, int rank, int policy_gap) const {
        return reduction(depth, rank, policy_gap) * 2 / 3;
    }

    [[nodiscard]] bool stopped() const { return stopped_; }
    [[nodiscard]] std::int64_t nodes() const { return nodes_; }

private:
    int search(int alpha, int beta, int depth, int ply);
    int block_five(int alpha, int beta, int depth, int ply);
    int search_moves(int alpha, int beta, int depth, int ply, Danger danger, Square first);
    [[nodiscard]] int static_eval() const;
    void play(Square square);

    // Each returns a forced win for the attacker, or nothing. VCF is victory by continuous fours.
    [[nodiscard]] std::optional<int> immediate_win(int ply) const;
    std::optional<int> vcf(int ply, Square previous);
    std::optional<int> vcf_after_four(int ply, Square four);

    Board& board_;
    const Parameters tuned_;
    TranspositionTable& table_;
    const Limits& limits_;
    bool exhaustive_;
    History history_;
    std::int64_t nodes_ = 0;
    std::int64_t next_check_ = 0;
    int fours_left_ = 0;
    bool stopped_ = false;
};

}  // namespace inarow::search
