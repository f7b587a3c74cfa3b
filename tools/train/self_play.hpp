#pragma once

#include <cstdint>
#include <functional>

#include "engine/prng.hpp"
#include "engine/search/search.hpp"
#include "tools/train/games.hpp"

namespace inarow::train {

/// Returns this thread's board for the variant, set to the position. It is valid until the thread's next call.
search::Board& board_of(const Position& position, const search::Model& model);

/// Calls `visit` with the board before each move of the game, and that move's index.
void replay(const AnnotatedGame& game, const std::function<void(const search::Board&, std::size_t)>& visit);

/// A search with its own memory, for one game.
class Player {
public:
    Player(const search::Model& model, std::size_t table_bytes) : model_(model), table_(table_bytes) {}

    [[nodiscard]] search::Board& board_at(const Position& position) const { return board_of(position, model_); }
    search::Result think(const Position& position, const search::Limits& limits) {
        return search::find_move(position, board_at(position), table_, limits);
    }

private:
    search::Model model_;
    search::TranspositionTable table_;
};

/// A few stones close together, anywhere on the board, that a search of `nodes` finds about even.
Position even_opening(const Rules& rules, Player& judge, std::int64_t nodes, Prng& prng);

/// Calls a game drawn once it is long, and both sides have found it level for a while.
class DrawWatch {
public:
    bool is_drawn_after(const Position& position, const search::Result& result);

private:
    int level_moves_ = 0;
};

/// The game depends on the arguments alone. It stops once its result is forced.
AnnotatedGame self_play(Variant variant, const search::Model& model, std::int64_t nodes, Prng prng);

}  // namespace inarow::train
