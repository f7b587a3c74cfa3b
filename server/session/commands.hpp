// What can be asked of a game: by a player, a bot or the server itself.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "server/session/participant.hpp"

namespace inarow {

struct Actor {
    PlayerId player{};
    Link link;
};

namespace command {

struct Move {
    Cell at;
    std::optional<Ply> ply;
};

struct Resign {};

struct Offer {
    OfferKind what{};
};

struct Accept {
    OfferKind what{};
};

struct Decline {
    OfferKind what{};
};

struct Say {
    std::string text;
};

/// Asks for the state.
struct Look {
    bool keep_watching = false;
};

struct Unwatch {};

struct Return {
    std::string name;
};

/// The actor's link has ended.
struct Leave {};

/// Makes good an outage.
struct Recover {
    Roster roster;
    bool certain = false;  ///< There was one, even if the roster shows no player's server dead.
};

/// Asks nothing: time has passed.
struct Tick {};

}  // namespace command

using Command =
    std::variant<command::Move, command::Resign, command::Offer, command::Accept, command::Decline, command::Say,
                 command::Look, command::Unwatch, command::Return, command::Leave, command::Recover, command::Tick>;

}  // namespace inarow
