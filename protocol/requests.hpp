// What a client may ask. A decoded request is valid in itself: defaults are filled in and limits checked.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow::request {

struct Hello {
    std::optional<std::string> name;
    std::optional<std::string> token;
    bool operator==(const Hello&) const = default;
};

struct Play {
    /// None only when a room is named and no setting is: whoever waits there decides, or else the defaults.
    std::optional<Settings> settings;
    Opponent opponent = Opponent::Anyone;
    std::optional<std::string> room;  ///< In lower case.
    Level level = Level::Random;
    std::optional<Side> side;
    bool operator==(const Play&) const = default;
};

struct Host {
    Settings settings;
    bool operator==(const Host&) const = default;
};

struct Join {
    std::string room;  ///< In lower case.
    bool operator==(const Join&) const = default;
};

struct Cancel {
    bool operator==(const Cancel&) const = default;
};

struct Move {
    std::optional<GameId> game;
    Cell at;                 ///< May be off the board.
    std::optional<Ply> ply;  ///< May be below 1.
    bool operator==(const Move&) const = default;
};

struct Resign {
    std::optional<GameId> game;
    bool operator==(const Resign&) const = default;
};

struct Offer {
    std::optional<GameId> game;
    OfferKind what{};
    bool operator==(const Offer&) const = default;
};

struct Accept {
    std::optional<GameId> game;
    OfferKind what{};
    bool operator==(const Accept&) const = default;
};

struct Decline {
    std::optional<GameId> game;
    OfferKind what{};
    bool operator==(const Decline&) const = default;
};

struct Say {
    std::optional<GameId> game;
    std::string text;
    bool operator==(const Say&) const = default;
};

struct Watch {
    GameId game{};
    bool operator==(const Watch&) const = default;
};

struct Unwatch {
    GameId game{};
    bool operator==(const Unwatch&) const = default;
};

struct List {
    bool operator==(const List&) const = default;
};

struct History {
    std::optional<GameId> before;
    bool operator==(const History&) const = default;
};

}  // namespace inarow::request

namespace inarow {

using Request = std::variant<request::Hello, request::Play, request::Host, request::Join, request::Cancel,
                             request::Move, request::Resign, request::Offer, request::Accept, request::Decline,
                             request::Say, request::Watch, request::Unwatch, request::List, request::History>;

}  // namespace inarow
