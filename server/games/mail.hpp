// What the store tells the servers about their games, besides the events.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/games/events.hpp"
#include "server/players/presence.hpp"

namespace inarow::games {

/// A game has been created.
struct Begun {
    static constexpr std::string_view kind = "game begun";
    GameId game{};
    event::Started start;
    WallTime started_at;
    BySeat<players::Presence> presence;
    std::vector<Link> requesters;
    std::optional<Link> referee;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Begun::game}, Tag{2, &Begun::start}, Tag{3, &Begun::started_at},
                          Tag{4, &Begun::presence}, Tag{5, &Begun::requesters}, Tag{6, &Begun::referee});
    }
};

/// A player of these unfinished games has come, gone or been renamed.
struct PresenceChanged {
    static constexpr std::string_view kind = "presence changed";
    players::Presence presence;
    std::vector<GameId> games;
    /// Those of them whose outage the addressee is to make good.
    std::vector<GameId> interrupted;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &PresenceChanged::presence}, Tag{2, &PresenceChanged::games},
                          Tag{3, &PresenceChanged::interrupted});
    }
};

/// An encoded message that the addressee's server cannot make from the log, such as chat or a rematch offer.
struct Letter {
    static constexpr std::string_view kind = "letter";
    GameId game{};
    /// It is not delivered before the events up to this length of the log.
    LogPosition after{};
    ConnectionId to{};
    std::string text;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Letter::game}, Tag{2, &Letter::after}, Tag{3, &Letter::to}, Tag{4, &Letter::text});
    }
};

}  // namespace inarow::games
