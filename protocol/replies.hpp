// The two replies that any request may get.
#pragma once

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
    CannotAbort,
    NotAllowed,
    HandleTaken,
    BadLogin,
    NotRegistered,
    NoSuchPlayer,
    Banned,
    OwnInvitation,
    NotInvited,
    GameNotOver,
    BadRecord,
    NoSuchTournament,
    CannotEnter,
    NotOrganizer,
    Unknown,  ///< A client reads a newer server's code as this. It is never sent.
};

template <>
inline constexpr auto codec::words_of<ErrorCode> =
    vocabulary("errorCode", "bad_json", "bad_request", "bad_token", "already_waiting", "not_waiting", "no_such_room",
               "settings_differ", "no_such_game", "which_game", "not_a_player", "game_over", "stale_move",
               "not_your_turn", "off_board", "occupied", "forbidden", "no_such_offer", "cannot_offer", "rate_limited",
               "too_many_games", "unavailable", "cannot_abort", "not_allowed", "handle_taken", "bad_login",
               "not_registered", "no_such_player", "banned", "own_invitation", "not_invited", "game_not_over",
               "bad_record", "no_such_tournament", "cannot_enter", "not_organizer", "unknown");
static_assert(codec::words_of<ErrorCode>.words.size() == static_cast<std::size_t>(ErrorCode::Unknown) + 1);

namespace message {

struct Ok {
    static constexpr std::string_view type = "ok";
    bool operator==(const Ok&) const = default;

    static void fields(auto& /*field*/, auto& /*self*/) {}
};

struct Error {
    static constexpr std::string_view type = "error";
    ErrorCode code{};
    std::string message;
    std::optional<std::string> field;
    std::optional<Foul> rule;
    std::optional<Millis> retry_after;
    bool operator==(const Error&) const = default;

    static void fields(auto& field, auto& self) {
        field("code", self.code, codec::unknown_as(ErrorCode::Unknown));
        field("message", self.message, {.min = 1});
        field.optional("field", self.field);
        field.optional("rule", self.rule);
        field.optional("retry_after_ms", self.retry_after, not_negative);
    }
};

}  // namespace message

using CommonMessage = std::variant<message::Ok, message::Error>;

}  // namespace inarow
