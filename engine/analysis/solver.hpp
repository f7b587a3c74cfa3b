#pragma once

#include <cstdint>
#include <optional>

#include "engine/analysis/move_order.hpp"
#include "engine/analysis/vcf.hpp"
#include "engine/search/table.hpp"

namespace inarow::analysis {

/// No proof is longer, in the winner's moves, so that every line fits on the board's stack.
inline constexpr int longest_proof = search::max_ply / 2 - 5;

/// What a search for a forced win by the side to move has found.
struct Solution {
    int won_in = 0;  ///< It is the winner's moves against any defence, or 0 without a proof.
    Square move = no_square;
    bool is_disproven = false;  ///< Every line was tried, and there is no such win.

    explicit operator bool() const { return won_in != 0; }
};

/// Proves forced wins. It is selective about the attacker's moves, so it can miss a win, but it leaves out a defence
/// only where the rules show that it fails. With few free cells it tries everything.
class Solver {
public:
    /// The board must be set, and stay on the same rules. The `hints` suggest attacks, and are never trusted.
    Solver(Board& board, ProofTable& table, const search::TranspositionTable* hints = nullptr)
        : board_(board), mover_(board), table_(table), hints_(hints) {}

    /// Looks for a win by the side to move in at most `within` moves, with ever more effort until the budget is spent.
    /// A `twin` is the key of a similar position, whose proof is tried first. A win that is in the table, or takes a
    /// few fours, is found even if the budget is spent already.
    Solution solve(Budget& budget, int within = longest_proof, std::optional<std::uint64_t> twin = std::nullopt);

    /// Returns the squares where the side to move might stop the opponent from winning in `within` moves.
    /// Some may be forbidden.
    search::Squares defences(Budget& budget, int within);

    [[nodiscard]] Board& board() { return board_; }
    void play(Square square, Budget& budget) { mover_.play(square, budget); }

private:
    /// What one node of the search may use.
    struct Limits {
        int effort;  ///< Each attack takes some of it, and more if it is quiet or unlikely.
        int within;
        std::uint64_t twin_offset;  ///< It turns this position's key into its twin's, and is 0 if there is none.
    };

    /// What the attacker would do if the defender passed.
    struct Threat {
        int won_in;  ///< It is 0 if they have no run of fours that wins.
        search::Squares defences;
    };

    // Each returns the number of the attacker's moves, or 0 without a proof.
    int attack(const Limits& limits);
    int try_attacks(const Limits& limits);
    int try_attack(Square square, const Limits& limits, int cost, bool is_hinted);
    int defend(Limits limits, bool is_hinted);
    int try_defence(Square square, Limits limits, std::optional<std::uint64_t> pass_key);

    [[nodiscard]] Square hint(const Limits& limits) const;
    void list_attacks(MoveQueue& moves, const Limits& limits) const;
    Threat find_threat(int within);

    Board& board_;
    Mover mover_;
    ProofTable& table_;
    const search::TranspositionTable* hints_;
    Budget* budget_ = nullptr;
};

}  // namespace inarow::analysis
