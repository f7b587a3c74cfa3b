// What the server sends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow {

enum class ErrorCode : std::uint8_t {
    BadJson,
    BadRequest,
    BadToken,
    AlreadyWaiting,
    NotWaiting,
    NoSuchRoom,
    SettingsDiffer,
    NoSuchGame,
    WhichGame,
    NotAPlayer,
    GameOver,
    StaleMove,
    NotYourTurn,
    OffBoard,
    Occupied,
    Forbidden,
    NoSuchOffer,
    CannotOffer,
    RateLimited,
    TooManyGames,
    Unavailable,
    Unknown,  ///< What a client makes of a code from a newer server. Never sent.
};

namespace message {

struct Player {
    PlayerId id{};
    std::string name;
    std::optional<Level> bot;
    bool online = true;
    std::optional<Millis> forfeit_in;  ///< Only in `game`, while away from an unfinished one.
    bool operator==(const Player&) const = default;
};

struct Board {
    int cols = 0;
    std::string cells;  ///< As Position::cells().
    bool operator==(const Board&) const = default;
};

struct Clock {
    BySide<Millis> left;
    TimeControl control;
    bool operator==(const Clock&) const = default;
};

struct Welcome {
    PlayerId player{};
    std::string name;
    std::string token;
    std::vector<GameId> games;
    bool operator==(const Welcome&) const = default;
};

struct Waiting {
    std::optional<Millis> bot_in;
    std::optional<std::string> room;
    std::optional<BySide<std::string>> seats;
    std::optional<std::string> link;
    bool operator==(const Waiting&) const = default;
};

struct Game {
    GameId game{};
    Rules rules;
    BySide<Player> players;
    std::optional<Side> you;
    std::vector<Cell> moves;
    Board board;
    std::optional<Side> turn;
    std::optional<Result> result;
    std::optional<Clock> clock;
    std::optional<std::vector<Cell>> forbidden;
    bool operator==(const Game&) const = default;
};

struct Moved {
    GameId game{};
    Ply ply;
    Side side{};
    Cell at;
    std::optional<Side> you;
    Board board;
    std::optional<Side> turn;
    std::optional<Result> result;
    std::optional<Clock> clock;
    std::optional<std::vector<Cell>> forbidden;
    bool operator==(const Moved&) const = default;
};

struct Offer {
    GameId game{};
    OfferKind what{};
    Side side{};
    OfferState state{};
    bool operator==(const Offer&) const = default;
};

struct Presence {
    GameId game{};
    Side side{};
    bool online = false;
    std::optional<Millis> forfeit_in;
    bool operator==(const Presence&) const = default;
};

struct Said {
    GameId game{};
    Side side{};
    std::string text;
    bool operator==(const Said&) const = default;
};

struct Summary {
    GameId game{};
    Rules rules;
    BySide<Player> players;
    Ply ply;
    std::optional<Side> winner;
    std::optional<Reason> reason;
    bool operator==(const Summary&) const = default;
};

struct Games {
    std::vector<Summary> games;
    bool operator==(const Games&) const = default;
};

struct Ok {
    bool operator==(const Ok&) const = default;
};

struct Error {
    ErrorCode code{};
    std::string message;
    std::optional<std::string> field;
    std::optional<Foul> rule;
    std::optional<Millis> retry_after;
    bool operator==(const Error&) const = default;
};

}  // namespace message

using Message = std::variant<message::Welcome, message::Waiting, message::Game, message::Moved, message::Offer,
                             message::Presence, message::Said, message::Games, message::Ok, message::Error>;

}  // namespace inarow
