// What can be asked of a game: by a player, a bot, a watcher or the server itself.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "protocol/games.hpp"
#include "protocol/openings.hpp"
#include "server/platform/link.hpp"

namespace inarow::games {

struct Actor {
    PlayerId player{};
    Link link;
};

namespace command {

/// Asks for the state.
struct Look {};

/// Asks for the state and the open offers of a game that the actor has come back to.
struct Rejoin {
    bool with_own_offers = false;
};

/// Ends the game at any stage, for the operator or an organizer. Without a loser it is aborted.
struct Cancel {
    std::optional<PlayerId> loser;
};

/// Makes good an outage.
struct Recover {
    /// The server that died may have had only watchers, and then the game goes on undisturbed.
    bool only_if_deserted = false;
};

/// Asks only that the log be read again, since another server may have added to it.
struct Refresh {};

/// Asks nothing, but an event may be due.
struct Tick {};

}  // namespace command

using Command =
    std::variant<request::Move, request::Choose, request::Propose, request::Resign, request::Abort, request::Offer,
                 request::Accept, request::Decline, request::Say, request::Watch, request::Unwatch, command::Look,
                 command::Rejoin, command::Cancel, command::Recover, command::Refresh, command::Tick>;

}  // namespace inarow::games
