// The operator's requests. They are the bodies of `POST /admin`, and no WebSocket takes them.
// A `player` is a handle or an id, and is decoded in lower case.
#pragma once

#include "protocol/players.hpp"

namespace inarow {
namespace request::admin {

struct Create {
    static constexpr std::string_view type = "create";
    std::string handle;
    bool operator==(const Create&) const = default;

    static void fields(auto& field, auto& self) { field("handle", self.handle, handle_spec); }
};

struct ResetPassword {
    static constexpr std::string_view type = "reset_password";
    std::string player;
    bool operator==(const ResetPassword&) const = default;

    static void fields(auto& field, auto& self) { field("player", self.player, lookup_spec); }
};

struct Rename {
    static constexpr std::string_view type = "rename";
    std::string player;
    std::string name;
    bool operator==(const Rename&) const = default;

    static void fields(auto& field, auto& self) {
        field("player", self.player, lookup_spec);
        field("name", self.name, name_spec);
    }
};

struct Ban {
    static constexpr std::string_view type = "ban";
    std::string player;
    bool operator==(const Ban&) const = default;

    static void fields(auto& field, auto& self) { field("player", self.player, lookup_spec); }
};

struct Unban {
    static constexpr std::string_view type = "unban";
    std::string player;
    bool operator==(const Unban&) const = default;

    static void fields(auto& field, auto& self) { field("player", self.player, lookup_spec); }
};

struct Erase {
    static constexpr std::string_view type = "erase";
    std::string player;
    bool operator==(const Erase&) const = default;

    static void fields(auto& field, auto& self) { field("player", self.player, lookup_spec); }
};

struct Abort {
    static constexpr std::string_view type = "abort";
    GameId game{};
    bool operator==(const Abort&) const = default;

    static void fields(auto& field, auto& self) { field("game", self.game); }
};

}  // namespace request::admin

namespace message {

struct Password {
    static constexpr std::string_view type = "password";
    static constexpr std::string_view about = "The reply to the operator's create and reset_password.";
    Person player;
    std::string password;
    bool operator==(const Password&) const = default;

    static void fields(auto& field, auto& self) {
        field("player", self.player);
        field("password", self.password);
    }
};

}  // namespace message

using AdminRequest =
    std::variant<request::admin::Create, request::admin::ResetPassword, request::admin::Rename, request::admin::Ban,
                 request::admin::Unban, request::admin::Erase, request::admin::Abort>;
using AdminMessage = std::variant<message::Password>;

}  // namespace inarow
