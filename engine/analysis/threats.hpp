#pragma once

#include <array>
#include <cstddef>

#include "engine/search/moves.hpp"

/// What the rules say about threats. Proofs rest on these functions, so each is exact in every variant.
namespace inarow::analysis {

using search::Board;
using search::no_square;
using search::Square;

inline bool has_five(const Board& board, Side side) {
    return (board.threats(side) & search::threat::five) != 0;
}

/// Returns a square where the side would win at once, or `no_square`.
Square winning_square(const Board& board, Side side);

/// Without a legal move the game is drawn.
bool has_legal_move(const Board& board);

/// Counts the free squares that are legal for the side to move at first sight.
int plainly_legal_count(const Board& board);

search::Squares free_squares(const Board& board);

/// The squares where one stone stops all of the opponent's fives. Only caro can have two, and renju may forbid them.
class Blocks {
public:
    /// There are none if the opponent has no five to make.
    explicit Blocks(const Board& board);

    [[nodiscard]] const Square* begin() const { return squares_.data(); }
    [[nodiscard]] const Square* end() const { return squares_.data() + size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

private:
    std::array<Square, 2> squares_{};
    std::size_t size_ = 0;
};

/// Adds every square where stones of the side to move could help to stop one of the opponent's fives.
void add_five_squares(search::SquareSet& set, const Board& board);

/// Returns how many of a budget's nodes one move costs on this board.
int move_cost(const Board& board);

}  // namespace inarow::analysis
