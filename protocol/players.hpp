// Guests, accounts and their tokens.
#pragma once

#include "protocol/credentials.hpp"
#include "protocol/terms.hpp"

namespace inarow {

namespace request {

struct Hello {
    static constexpr std::string_view type = "hello";
    static constexpr std::string_view about =
        "Become a new player or, with a token, an earlier one. The reply is welcome.";
    std::optional<std::string> name;
    std::optional<std::string> token;
    bool shared = false;  ///< Connections with one token do not close each other if both say this.
    bool operator==(const Hello&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("name", self.name, name_spec);
        field.optional("token", self.token);
        field.optional("shared", self.shared);
    }
};

struct Ping {
    static constexpr std::string_view type = "ping";
    static constexpr std::string_view about = "Check that the connection works. The reply is ok.";
    bool operator==(const Ping&) const = default;

    static void fields(auto& /*field*/, auto& /*self*/) {}
};

struct Rename {
    static constexpr std::string_view type = "rename";
    static constexpr std::string_view about = "Change your name. The reply is player.";
    std::string name;
    bool operator==(const Rename&) const = default;

    static void fields(auto& field, auto& self) { field("name", self.name, name_spec); }
};

struct Register {
    static constexpr std::string_view type = "register";
    static constexpr std::string_view about = "Turn the guest that you are into an account. The reply is player.";
    std::string handle;
    std::string password;
    bool operator==(const Register&) const = default;

    static void fields(auto& field, auto& self) {
        field("handle", self.handle, handle_spec);
        field("password", self.password, new_password_spec);
    }
};

struct Login {
    static constexpr std::string_view type = "login";
    static constexpr std::string_view about =
        "Sign in to an account, in place of hello. The reply is welcome, with a new token.";
    std::string handle;  ///< In lower case.
    std::string password;
    std::optional<std::string> label;
    bool shared = false;
    bool operator==(const Login&) const = default;

    static void fields(auto& field, auto& self) {
        field("handle", self.handle, lookup_spec);
        field("password", self.password, password_spec);
        field.optional("label", self.label, label_spec);
        field.optional("shared", self.shared);
    }
};

struct NewToken {
    static constexpr std::string_view type = "new_token";
    static constexpr std::string_view about = "Make a token that can only play. The reply is token.";
    std::string label;
    bool operator==(const NewToken&) const = default;

    static void fields(auto& field, auto& self) { field("label", self.label, label_spec); }
};

struct Tokens {
    static constexpr std::string_view type = "tokens";
    static constexpr std::string_view about = "List your tokens. The reply is tokens.";
    bool operator==(const Tokens&) const = default;

    static void fields(auto& /*field*/, auto& /*self*/) {}
};

struct Revoke {
    static constexpr std::string_view type = "revoke";
    static constexpr std::string_view about = "End a token, and close its connections. The reply is ok.";
    TokenId token_id{};
    bool operator==(const Revoke&) const = default;

    static void fields(auto& field, auto& self) { field("token_id", self.token_id); }
};

struct ChangePassword {
    static constexpr std::string_view type = "change_password";
    static constexpr std::string_view about = "Change your password, and revoke every other token. The reply is ok.";
    std::string password;
    std::string new_password;
    bool operator==(const ChangePassword&) const = default;

    static void fields(auto& field, auto& self) {
        field("password", self.password, password_spec);
        field("new_password", self.new_password, new_password_spec);
    }
};

struct EraseMe {
    static constexpr std::string_view type = "erase_me";
    static constexpr std::string_view about = "Erase your name, handle and tokens for good. The reply is ok.";
    std::optional<std::string> password;  ///< A guest gives none.
    bool operator==(const EraseMe&) const = default;

    static void fields(auto& field, auto& self) { field.optional("password", self.password, password_spec); }
};

}  // namespace request

namespace message {

struct Person {
    static constexpr std::string_view type = "person";
    PlayerId id{};
    std::string name;
    std::optional<std::string> handle;  ///< Only an account has one.
    std::optional<Level> bot;
    bool operator==(const Person&) const = default;

    static void fields(auto& field, auto& self) {
        field("id", self.id);
        field("name", self.name, name_spec);
        field("handle", self.handle, handle_spec);
        field("bot", self.bot, codec::unknown_as(Level::Max));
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

struct Identity {
    static constexpr std::string_view type = "player";
    static constexpr std::string_view about = "Who you are now.";
    Person player;
    bool operator==(const Identity&) const = default;

    static void fields(auto& field, auto& self) { field("player", self.player); }
};

struct Token {
    static constexpr std::string_view type = "token";
    std::string token;
    TokenId token_id{};
    std::string label;
    bool operator==(const Token&) const = default;

    static void fields(auto& field, auto& self) {
        field("token", self.token, {.min = 22});
        field("token_id", self.token_id);
        field("label", self.label, label_spec);
    }
};

struct TokenEntry {
    static constexpr std::string_view type = "tokenEntry";
    TokenId token_id{};
    std::optional<std::string> label;
    std::optional<WallTime> created_at;
    std::optional<WallTime> used_at;
    bool current = false;  ///< Whether the asking connection has it.
    bool operator==(const TokenEntry&) const = default;

    static void fields(auto& field, auto& self) {
        field("token_id", self.token_id);
        field("label", self.label, label_spec);
        field("created_at", self.created_at);
        field("used_at", self.used_at);
        field("current", self.current);
    }
};

struct Tokens {
    static constexpr std::string_view type = "tokens";
    std::vector<TokenEntry> tokens;
    bool operator==(const Tokens&) const = default;

    static void fields(auto& field, auto& self) { field("tokens", self.tokens); }
};

}  // namespace message

using PlayersRequest =
    std::variant<request::Hello, request::Ping, request::Rename, request::Register, request::Login, request::NewToken,
                 request::Tokens, request::Revoke, request::ChangePassword, request::EraseMe>;
using PlayersMessage = std::variant<message::Welcome, message::Identity, message::Token, message::Tokens>;

}  // namespace inarow
