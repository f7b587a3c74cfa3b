// What passes between a client and a game, which may live on different threads.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "protocol/messages.hpp"
#include "server/session/commands.hpp"
#include "server/session/time.hpp"

namespace inarow {

/// Counts a connection's requests, so that an answer which is no longer awaited can be dropped.
enum class RequestNumber : std::uint64_t {};

struct Order {
    Actor actor;
    Command command;
    Instant arrived;
    std::optional<RequestNumber> request;        ///< To answer, on the actor's connection.
    std::function<void(const Message&)> answer;  ///< Or else called with the answer, on the game's thread.
    bool must_happen = false;                    ///< It outlasts an outage, though its answer does not wait.
    bool up_to_date = false;                     ///< The store has been read since it arrived.
};

/// An encoded message, with what its client must know of it.
struct Delivery {
    enum class Role : std::uint8_t { None, Player, Watcher, Unwatched };

    GameId game{};
    std::string text;  ///< Empty in the answer to a Return, whose messages come by themselves.
    Role role = Role::None;

    std::optional<RequestNumber> answers;
    std::optional<ErrorCode> refusal;
    bool stored = false;  ///< The request that it answers changed the game.

    bool begins = false;
    std::optional<GameId> rematch_of;
    std::optional<Reason> ends;
    std::optional<bool> rematch_open;
};

message::Error store_unavailable();

}  // namespace inarow
