#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <random>

#include "clients/load/context.hpp"

namespace inarow::load {

/// Plays game after game of random moves, between two players in one room or one player and the server's bot.
class Pair {
public:
    /// `on_game`, which may be empty, hears of each game as it starts.
    Pair(Context& context, int index, std::function<void(GameId)> on_game);
    ~Pair();

    /// Acts on a new phase.
    void enter_phase();

private:
    class Player;

    /// Holds a player's latest move.
    struct Sent {
        request::Move move;
        Instant when;
    };

    Context& context_;
    int index_;
    std::function<void(GameId)> on_game_;
    std::minstd_rand random_;
    Duration interval_{};
    Instant next_move_due_;
    std::optional<GameId> resigned_;
    BySide<std::unique_ptr<Player>> players_;
    BySide<Sent> sent_;
};

}  // namespace inarow::load
