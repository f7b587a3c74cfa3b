#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "engine/search/ordering.hpp"
#include "engine/search/score.hpp"
#include "engine/search/table.hpp"

namespace inarow::search {

/// Depths are in these parts of a ply, since forcing moves cost less than one.
inline constexpr int one_ply = 16;

struct Limits {
    int plies = 60;
    std::int64_t nodes = std::numeric_limits<std::int64_t>::max();
    int whim = 0;  ///< Each move gets a random bonus of up to this, which never outweighs a forced result.
    std::uint64_t seed = 0;
    std::function<double()> time_used;  ///< As for `Bot`; may be empty.
};

/// The search below the root: principal-variation alpha-beta, with runs of fours followed to their end at the leaves.
class Tree {
public:
    /// `exhaustive`: prune nothing that could change the result, and ignore the limits.
    Tree(Board& board, Table& table, const Limits& limits, bool exhaustive)
        : board_(board), table_(table), limits_(limits), exhaustive_(exhaustive) {}

    /// Plays a move at `ply` and returns its score, searched to `depth` from here, or less deep if it is a late move
    /// and seems no better than `alpha`. Once `stopped`, scores mean nothing.
    int try_move(Square square, int alpha, int beta, int depth, int ply, int reduction, bool first);

    /// How much less deep to search the move that comes after `rank` others.
    static int reduction(int depth, int rank, int shortfall);

    [[nodiscard]] bool stopped() const { return stopped_; }
    [[nodiscard]] std::int64_t nodes() const { return nodes_; }

private:
    int search(int alpha, int beta, int depth, int ply);
    int block_five(int alpha, int beta, int depth, int ply);
    int search_moves(int alpha, int beta, int depth, int ply, Danger danger, Square first);
    [[nodiscard]] int estimate() const;
    void play(Square square);

    // Each returns a forced win for the attacker, or nothing.
    [[nodiscard]] std::optional<int> win_on_sight(int ply) const;
    std::optional<int> win_by_fours(int ply, Square previous);
    std::optional<int> win_after_four(int ply, Square four);

    Board& board_;
    Table& table_;
    const Limits& limits_;
    bool exhaustive_;
    History history_;
    std::int64_t nodes_ = 0;
    std::int64_t next_look_ = 0;
    int fours_left_ = 0;
    bool stopped_ = false;
};

}  // namespace inarow::search
