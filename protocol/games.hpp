// Playing, watching and listing games.
#pragma once

#include "protocol/game_state.hpp"
#include "protocol/replies.hpp"

namespace inarow {

/// Stored games hold these numbers, so add at the end only.
enum class OfferKind : std::uint8_t { Draw, Takeback, Rematch };
template <>
inline constexpr auto codec::words_of<OfferKind> = vocabulary("offerKind", "draw", "takeback", "rematch");

enum class OfferState : std::uint8_t { Open, Declined, Withdrawn };
template <>
inline constexpr auto codec::words_of<OfferState> = vocabulary("offerState", "open", "declined", "withdrawn");

inline constexpr std::size_t max_chat_code_points = 280;
inline constexpr codec::Spec chat_spec{.min = 1, .max = max_chat_code_points, .clean = codec::require_printable};

namespace request {

struct Move {
    static constexpr std::string_view type = "move";
    static constexpr std::string_view about =
        "Play a cell, named by at or by row and col. The reply is moved, or ok for a repeat.";
    std::optional<GameId> game;
    Cell at;                 ///< It may be off the board.
    std::optional<Ply> ply;  ///< It may be below 1.
    bool operator==(const Move&) const = default;

    static void fields(auto& field, auto& self) {
        std::optional<Cell> at;
        std::optional<int> row;
        std::optional<int> col;
        if constexpr (!codec::reads<decltype(field)>) {
            // A cell that is on no board may have no name.
            const auto fits = [](int index) { return index >= 0 && index < max_board_side; };
            if (fits(self.at.row) && fits(self.at.col)) {
                at = self.at;
            } else {
                row = self.at.row + 1;
                col = self.at.col + 1;
            }
        } else if (field.has("at") && (field.has("row") || field.has("col"))) {
            field.refuse(field.has("row") ? "row" : "col", "cannot be given together with 'at'");
        }
        field.optional("game", self.game);
        field.optional("at", at);
        field.optional("row", row, from_one);
        field.optional("col", col, from_one);
        if constexpr (codec::reads<decltype(field)>) {
            if (!at && !row && !col) field.refuse("at", "is missing: name a cell, or give 'row' and 'col'");
            if (!at && (!row || !col)) field.refuse(row ? "col" : "row", "is missing");
            self.at = at ? *at : Cell{.row = *row - 1, .col = *col - 1};
        }
        field.optional("ply", self.ply, from_one);
        field.either({"at"}, {"row", "col"});
    }
};

struct Resign {
    static constexpr std::string_view type = "resign";
    static constexpr std::string_view about = "Give a game up. The reply is game.";
    std::optional<GameId> game;
    bool operator==(const Resign&) const = default;

    static void fields(auto& field, auto& self) { field.optional("game", self.game); }
};

struct Abort {
    static constexpr std::string_view type = "abort";
    static constexpr std::string_view about = "Call a game off before both players have moved. The reply is game.";
    std::optional<GameId> game;
    bool operator==(const Abort&) const = default;

    static void fields(auto& field, auto& self) { field.optional("game", self.game); }
};

struct Offer {
    static constexpr std::string_view type = "offer";
    static constexpr std::string_view about = "Offer a draw, a takeback or a rematch. The reply is ok.";
    std::optional<GameId> game;
    OfferKind what{};
    bool operator==(const Offer&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("game", self.game);
        field("what", self.what);
    }
};

struct Accept {
    static constexpr std::string_view type = "accept";
    static constexpr std::string_view about = "Accept the opponent's offer. The reply is game.";
    std::optional<GameId> game;
    OfferKind what{};
    bool operator==(const Accept&) const = default;

    static void fields(auto& field, auto& self) { Offer::fields(field, self); }
};

struct Decline {
    static constexpr std::string_view type = "decline";
    static constexpr std::string_view about = "Decline the opponent's offer. The reply is ok.";
    std::optional<GameId> game;
    OfferKind what{};
    bool operator==(const Decline&) const = default;

    static void fields(auto& field, auto& self) { Offer::fields(field, self); }
};

struct Say {
    static constexpr std::string_view type = "say";
    static constexpr std::string_view about = "Talk to the opponent. The reply is said.";
    std::optional<GameId> game;
    std::string text;
    bool operator==(const Say&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("game", self.game);
        field("text", self.text, chat_spec);
    }
};

struct Watch {
    static constexpr std::string_view type = "watch";
    static constexpr std::string_view about = "Follow a game. The reply is game.";
    GameId game{};
    bool operator==(const Watch&) const = default;

    static void fields(auto& field, auto& self) { field("game", self.game); }
};

struct Unwatch {
    static constexpr std::string_view type = "unwatch";
    static constexpr std::string_view about = "Stop following a game. The reply is ok.";
    GameId game{};
    bool operator==(const Unwatch&) const = default;

    static void fields(auto& field, auto& self) { field("game", self.game); }
};

struct List {
    static constexpr std::string_view type = "list";
    static constexpr std::string_view about = "List the public games in play. The reply is games.";
    bool operator==(const List&) const = default;

    static void fields(auto& /*field*/, auto& /*self*/) {}
};

struct History {
    static constexpr std::string_view type = "history";
    static constexpr std::string_view about = "A page of your finished games. The reply is games.";
    std::optional<GameId> before;
    bool operator==(const History&) const = default;

    static void fields(auto& field, auto& self) { field.optional("before", self.before); }
};

}  // namespace request

/// Whether a cell, which may be off every board, can be written as a letter and a number.
constexpr bool has_name(Cell cell) {
    return cell.col >= 0 && cell.col < max_board_side && cell.row >= -1;
}

namespace message {

struct Offer {
    static constexpr std::string_view type = "offer";
    GameId game{};
    OfferKind what{};
    Side side{};
    OfferState state{};
    bool operator==(const Offer&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        field("what", self.what);
        field("side", self.side);
        field("state", self.state);
    }
};

struct Presence {
    static constexpr std::string_view type = "presence";
    GameId game{};
    Side side{};
    bool online = false;
    std::optional<Millis> forfeit_in;
    bool operator==(const Presence&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        field("side", self.side);
        field("online", self.online);
        field("forfeit_in_ms", self.forfeit_in, not_negative);
    }
};

struct Said {
    static constexpr std::string_view type = "said";
    GameId game{};
    Side side{};
    std::string text;
    std::optional<bool> delivered;  ///< Only the reply has it: whether the opponent was there to hear.
    bool operator==(const Said&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        field("side", self.side);
        field("text", self.text, chat_spec);
        field.optional("delivered", self.delivered);
    }
};

struct Renamed {
    static constexpr std::string_view type = "renamed";
    static constexpr std::string_view about = "A player of this game has a new name or handle.";
    GameId game{};
    Side side{};
    Person player;
    bool operator==(const Renamed&) const = default;

    static void fields(auto& field, auto& self) {
        field("game", self.game);
        field("side", self.side);
        field("player", self.player);
    }
};

struct Refused {
    static constexpr std::string_view type = "refused";
    static constexpr std::string_view about = "Tells a table's host that a player's move named an illegal cell.";
    GameId game{};
    Side side{};
    std::optional<Cell> at;  ///< It may be off the board. One that is too far off to have a name is sent as null.
    ErrorCode code{};
    bool operator==(const Refused&) const = default;

    static void fields(auto& field, auto& self) {
        constexpr codec::Spec any_cell{.pattern = "^[a-z][0-9]+$"};
        field("game", self.game);
        field("side", self.side);
        if constexpr (codec::reads<decltype(field)>) {
            field("at", self.at);
        } else {
            field("at", self.at && has_name(*self.at) ? self.at : std::nullopt, any_cell);
        }
        field("code", self.code, codec::unknown_as(ErrorCode::Unknown));
    }
};

struct Games {
    static constexpr std::string_view type = "games";
    std::vector<Summary> games;
    bool operator==(const Games&) const = default;

    static void fields(auto& field, auto& self) { field("games", self.games, {.max_items = 50}); }
};

}  // namespace message

using GamesRequest =
    std::variant<request::Move, request::Resign, request::Abort, request::Offer, request::Accept, request::Decline,
                 request::Say, request::Watch, request::Unwatch, request::List, request::History>;
using GamesMessage = std::variant<message::Game, message::Moved, message::Offer, message::Presence, message::Said,
                                  message::Renamed, message::Refused, message::Games>;

}  // namespace inarow
