// What passes between a connection and a game, which may live on different threads.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "server/games/commands.hpp"
#include "server/platform/router/connection.hpp"

namespace inarow::games {

/// A command on its way to a game.
struct Order {
    Actor actor;
    Command command;
    Instant arrived;
    std::optional<RequestNumber> request;        ///< The request to answer, on the actor's connection.
    std::function<void(const Message&)> answer;  ///< Or else this gets the answer, on the game's thread.
    bool is_up_to_date = false;                  ///< The store has been read since it arrived.

    template <class Kind>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Kind>(command);
    }
};

/// An encoded message, with what its connection must know of it.
struct Delivery {
    enum class Kind : std::uint8_t {
        Announcement,
        Letter,
        Start,
        RequestedStart,
        Answer,
        Rejoin,       ///< The state of a game that the connection has come back to.
        RejoinEnded,  ///< It has no text, and follows all that belongs to that state.
        RejoinFailed,
    };
    enum class Role : std::uint8_t { None, Player, Watcher, Unwatched };

    Kind kind = Kind::Announcement;
    Role role = Role::None;
    GameId game{};
    std::string text;

    RequestNumber answers{};
    std::optional<ErrorCode> refusal;
    bool changed_game = false;  ///< The request that it answers was stored.

    std::optional<GameId> rematch_of;
    bool starts_tournament_game = false;
    bool is_over = false;
    /// The game ended on the board, after as many moves as the shortest game from an empty one.
    bool was_played_out = false;
};

}  // namespace inarow::games
