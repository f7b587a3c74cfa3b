#pragma once

#include <cstdint>

#include "engine/analysis/budget.hpp"
#include "engine/analysis/proof_table.hpp"
#include "engine/analysis/threats.hpp"

namespace inarow::analysis {

/// The relevance zone of a proof: one more stone of the defender's, anywhere else, would leave the proof sound.
struct Zone {
    search::SquareSet squares;
    bool is_whole_board = false;
};

/// Plays a move and pays for it, together with the work on renju's rule since the last one.
class Mover {
public:
    explicit Mover(Board& board) : board_(board), cost_(move_cost(board)), foul_nodes_(board.foul_nodes()) {}

    void play(Square square, Budget& budget) {
        board_.play(square);
        budget.spend(cost_ + board_.foul_nodes() - foul_nodes_);
        foul_nodes_ = board_.foul_nodes();
    }

private:
    Board& board_;
    int cost_;
    std::int64_t foul_nodes_;
};

/// One search for a victory by continuous fours, by the side to move. It stores its proofs in the table.
class VcfSearch {
public:
    /// A quick search tries a few fours, each following from the last. A full one tries all, in any order.
    enum class Scope : std::uint8_t { Quick, Full };

    /// If there is a `zone`, a proof adds its own to it.
    VcfSearch(Board& board, Mover& mover, ProofTable& table, Budget& budget, Scope scope, Zone* zone = nullptr)
        : board_(board), mover_(mover), table_(table), budget_(budget), scope_(scope), zone_(zone) {}

    /// Returns the number of the attacker's moves, at most `within`, or 0 if no win was found.
    /// The attacker must have no five to make.
    int run(int within) { return attack(within, no_square); }

private:
    int attack(int within, Square previous);
    int defend(int within, Square four);
    void extend_zone(bool relies_on_foul);

    Board& board_;
    Mover& mover_;
    ProofTable& table_;
    Budget& budget_;
    Scope scope_;
    Zone* zone_;
    int fours_tried_ = 0;
};

}  // namespace inarow::analysis
