// What the rules of a game depend on besides its log.
#pragma once

#include <chrono>

#include "server/games/state.hpp"
#include "server/players/presence.hpp"

namespace inarow::games {

struct TimeLimits {
    Millis grace = std::chrono::seconds(120);
    Millis turn = std::chrono::seconds(600);       ///< Zero is no limit.
    Millis first_move = std::chrono::seconds(60);  ///< Zero is no limit.
    Millis idle_bot_game = std::chrono::hours(1);
};

/// The person in a seat. A bot's is empty.
struct Occupant {
    players::Presence presence;
    Instant away_since;
};

struct Context {
    const Game& game;
    const BySeat<Occupant>& occupants;
    const TimeLimits& limits;
    ServerId here{};
    Instant now;

    [[nodiscard]] const players::Presence& presence(Seat seat) const { return occupants[seat].presence; }
    [[nodiscard]] bool is_away(Seat seat) const { return !game.is_bot(seat) && !presence(seat).is_online(); }
    [[nodiscard]] bool is_deserted() const {
        return !presence(Seat::First).is_online() && !presence(Seat::Second).is_online();
    }
    /// What the clock of the seat to act reads.
    [[nodiscard]] Millis movers_time() const { return game.time_left(game.to_act(), now); }
};

}  // namespace inarow::games
