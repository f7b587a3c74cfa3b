// Finding an opponent.
#pragma once

#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace inarow {

enum class Opponent : std::uint8_t { Anyone, Human, Bot, Friend };
template <>
inline constexpr auto codec::words_of<Opponent> = vocabulary("opponent", "anyone", "human", "bot", "friend");

inline std::string clean_room(std::string_view text) {
    std::string room = fold_typed(text);
    if (room.empty() || room.size() > 32 || !is_ascii_word(room)) {
        throw codec::Complaint{"must be 1 to 32 ASCII letters, digits, '-' or '_', not " + codec::quote(text)};
    }
    return room;
}

/// A room in a decoded request is in lower case.
inline constexpr codec::Spec room_spec{.pattern = "^[A-Za-z0-9_-]{1,32}$", .clean = clean_room};

namespace request {

struct Play {
    static constexpr std::string_view type = "play";
    static constexpr std::string_view about = "Ask for a game. The reply is waiting or game.";
    /// Empty only when a room is named and no setting is. Whoever waits there then decides, or else the defaults do.
    std::optional<Settings> settings;
    Opponent opponent = Opponent::Anyone;
    std::optional<std::string> room;
    Level level = Level::Random;
    std::optional<Side> side;
    bool opening_rules = false;  ///< The client can play whatever opening rule the room has.
    bool operator==(const Play&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("room", self.room, room_spec);
        field.optional("opponent", self.opponent);
        field.optional("level", self.level);
        field.optional("side", self.side);
        field.optional("opening_rules", self.opening_rules);
        field.group(self.settings);
        if constexpr (codec::reads<decltype(field)>) self.complete(field);
    }

    void complete(const auto& field) {
        if (room && !field.has("opponent")) opponent = Opponent::Friend;
        if (!room && !settings) settings.emplace();

        const bool bot_may_come = opponent == Opponent::Anyone || opponent == Opponent::Bot;
        const bool queues = opponent == Opponent::Anyone || opponent == Opponent::Human;
        if (room && opponent != Opponent::Friend) field.refuse("room", "goes only with the opponent friend");
        if (field.has("level") && !bot_may_come) field.refuse("level", "goes only with the opponent anyone or bot");
        if (opponent == Opponent::Bot && settings->rated) field.refuse("rated", "does not go with the opponent bot");
        if (queues && side) field.refuse("side", "goes only with the opponent bot or friend");
        if (queues && !settings->opening.empty()) field.refuse("opening", "goes only with the opponent bot or friend");
    }
};

struct Host {
    static constexpr std::string_view type = "host";
    static constexpr std::string_view about = "Set up a game for two others. The reply is waiting, with seats.";
    Settings settings;
    bool operator==(const Host&) const = default;

    static void fields(auto& field, auto& self) { Settings::fields(field, self.settings); }
};

struct Join {
    static constexpr std::string_view type = "join";
    static constexpr std::string_view about = "Enter a room or take a hosted seat. The reply is game or waiting.";
    std::string room;
    bool opening_rules = false;
    bool operator==(const Join&) const = default;

    static void fields(auto& field, auto& self) {
        field("room", self.room, room_spec);
        field.optional("opening_rules", self.opening_rules);
    }
};

struct Cancel {
    static constexpr std::string_view type = "cancel";
    static constexpr std::string_view about = "Stop waiting. The reply is ok.";
    bool operator==(const Cancel&) const = default;

    static void fields(auto& /*field*/, auto& /*self*/) {}
};

}  // namespace request

namespace message {

struct Waiting {
    static constexpr std::string_view type = "waiting";
    std::optional<Millis> bot_in;
    std::optional<std::string> room;
    std::optional<BySide<std::string>> seats;
    std::optional<std::string> link;
    bool operator==(const Waiting&) const = default;

    static void fields(auto& field, auto& self) {
        field("bot_in_ms", self.bot_in, not_negative);
        field("room", self.room, room_spec);
        field("link", self.link);
        field("seats", self.seats, room_spec);
    }
};

}  // namespace message

using LobbyRequest = std::variant<request::Play, request::Host, request::Join, request::Cancel>;
using LobbyMessage = std::variant<message::Waiting>;

}  // namespace inarow
