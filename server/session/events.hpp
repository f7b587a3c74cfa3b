// What a game's log is made of.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "server/session/participant.hpp"
#include "server/session/time.hpp"

namespace inarow::event {

struct Started {
    Settings settings;
    BySide<Player> players;
    Links links;
    bool listed = false;
    std::uint64_t seed = 0;  ///< For the bot, so that any server makes its moves alike.
    std::optional<GameId> rematch_of;
    bool operator==(const Started&) const = default;
};

// `left` is the time that the side to move has afterwards, and zero in a game without a clock.

struct Moved {
    Cell at;
    Millis left{};
    bool operator==(const Moved&) const = default;
};

/// An end that no other event implies.
struct Ended {
    std::optional<Side> winner;
    Reason reason{};
    Millis left{};
    bool operator==(const Ended&) const = default;
};

struct Offered {
    Side side{};
    OfferKind what{};
    Links links;  ///< Only for a rematch: a finished game no longer follows its players.
    bool operator==(const Offered&) const = default;
};

struct Declined {
    Side offerer{};
    OfferKind what{};
    bool operator==(const Declined&) const = default;
};

struct TookBack {
    Side asker{};
    Millis left{};
    bool operator==(const TookBack&) const = default;
};

struct Rematched {
    GameId next{};
    bool operator==(const Rematched&) const = default;
};

/// Ends the game if that player cannot come back.
struct Left {
    Side side{};
    Millis left{};
    bool operator==(const Left&) const = default;
};

struct Returned {
    Side side{};
    Link link;
    std::string name;
    bool operator==(const Returned&) const = default;
};

/// A server or the store was away: the turn and any grace start afresh.
struct Interrupted {
    BySide<bool> lost;  ///< Whose connection went down with a server.
    bool operator==(const Interrupted&) const = default;
};

}  // namespace inarow::event

namespace inarow {

/// Stored games hold an event's index here: add at the end only.
using Event = std::variant<event::Started, event::Moved, event::Ended, event::Offered, event::Declined, event::TookBack,
                           event::Rematched, event::Left, event::Returned, event::Interrupted>;

struct StampedEvent {
    WallTime stamp;
    Event event;
    bool operator==(const StampedEvent&) const = default;
};

/// An event's place in its game's log, from 0; and so the length of a log.
enum class LogPosition : std::int64_t {};

constexpr LogPosition next(LogPosition position) {
    return LogPosition{static_cast<std::int64_t>(position) + 1};
}

}  // namespace inarow
