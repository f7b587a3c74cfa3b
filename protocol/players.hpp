// Who is connected.
#pragma once

#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace inarow {

inline constexpr std::size_t max_name_code_points = 32;

inline std::string clean_name(std::string_view text) {
    return std::string(trim_spaces(codec::require_printable(text)));
}

inline constexpr codec::Spec name_spec{.min = 1, .max = max_name_code_points, .clean = clean_name};

namespace request {

struct Hello {
    static constexpr std::string_view type = "hello";
    static constexpr std::string_view about =
        "Become a new player or, with a token, an earlier one. The reply is welcome.";
    std::optional<std::string> name;
    std::optional<std::string> token;
    bool operator==(const Hello&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("name", self.name, name_spec);
        field.optional("token", self.token);
    }
};

struct Ping {
    static constexpr std::string_view type = "ping";
    static constexpr std::string_view about = "Check that the connection works. The reply is ok.";
    bool operator==(const Ping&) const = default;

    static void fields(auto& /*field*/, auto& /*self*/) {}
};

}  // namespace request

namespace message {

struct Person {
    static constexpr std::string_view type = "person";
    PlayerId id{};
    std::string name;
    bool operator==(const Person&) const = default;

    static void fields(auto& field, auto& self) {
        field("id", self.id);
        field("name", self.name, name_spec);
    }
};

struct Welcome {
    static constexpr std::string_view type = "welcome";
    Person player;
    std::string token;
    std::vector<GameId> games;
    bool operator==(const Welcome&) const = default;

    static void fields(auto& field, auto& self) {
        int version = protocol_version;
        field.defaulted("protocol", version, {.min = protocol_version, .max = protocol_version});
        field("player", self.player);
        field("token", self.token, {.min = 22});
        field("games", self.games);
    }
};

}  // namespace message

using PlayersRequest = std::variant<request::Hello, request::Ping>;
using PlayersMessage = std::variant<message::Welcome>;

}  // namespace inarow
