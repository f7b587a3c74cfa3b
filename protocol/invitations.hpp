// Invitations, which are rooms that are stored, and the lobby that shows the public ones.
#pragma once

#include "protocol/lobby.hpp"
#include "protocol/players.hpp"

namespace inarow {

/// Stored invitations hold these numbers, so add at the end only.
enum class InvitationState : std::uint8_t { Open, Started, Withdrawn, Declined, Expired };
template <>
inline constexpr auto codec::words_of<InvitationState> =
    vocabulary("invitationState", "open", "started", "withdrawn", "declined", "expired");

namespace request {

struct Invite {
    static constexpr std::string_view type = "invite";
    static constexpr std::string_view about = "Make an invitation, which lasts for 24 hours. The reply is invitation.";
    Settings settings;
    std::optional<Side> side;       ///< The maker's side. If it is empty, lots are drawn.
    std::optional<std::string> to;  ///< A handle, in lower case.
    bool is_public = false;
    bool operator==(const Invite&) const = default;

    static void fields(auto& field, auto& self) {
        field.optional("side", self.side);
        field.optional("to", self.to, lookup_spec);
        field.optional("public", self.is_public);
        Settings::fields(field, self.settings);
        if constexpr (codec::reads<decltype(field)>) {
            if (self.to && self.is_public) field.refuse("public", "cannot be given together with 'to'");
        }
    }
};

struct Invitation {
    static constexpr std::string_view type = "invitation";
    static constexpr std::string_view about = "Look at an invitation. The reply is invitation.";
    std::string room;
    bool operator==(const Invitation&) const = default;

    static void fields(auto& field, auto& self) { field("room", self.room, room_spec); }
};

struct Withdraw {
    static constexpr std::string_view type = "withdraw";
    static constexpr std::string_view about =
        "Withdraw your invitation, or decline one to you. The reply is invitation.";
    std::string room;
    bool operator==(const Withdraw&) const = default;

    static void fields(auto& field, auto& self) { field("room", self.room, room_spec); }
};

struct Lobby {
    static constexpr std::string_view type = "lobby";
    static constexpr std::string_view about = "See who waits for what. The reply is lobby.";
    std::optional<bool> follow;  ///< If it is empty, the connection goes on as before.
    bool operator==(const Lobby&) const = default;

    static void fields(auto& field, auto& self) { field.optional("follow", self.follow); }
};

}  // namespace request

namespace message {

struct Invitation {
    static constexpr std::string_view type = "invitation";
    std::string room;
    std::optional<std::string> link;
    InvitationState state{};
    Person from;
    std::optional<Person> to;
    bool is_public = false;
    std::optional<Side> side;  ///< The maker's side, if they chose one.
    Settings settings;
    WallTime expires_at;
    std::optional<GameId> game;
    bool operator==(const Invitation&) const = default;

    static void fields(auto& field, auto& self) {
        field("room", self.room, room_spec);
        field("link", self.link);
        field("state", self.state, codec::unknown_as(InvitationState::Withdrawn));
        field("from", self.from);
        field("to", self.to);
        field("public", self.is_public);
        field("side", self.side);
        Settings::all_fields(field, self.settings);
        field("expires_at", self.expires_at);
        field("game", self.game);
    }
};

struct Queue {
    static constexpr std::string_view type = "queue";
    Settings settings;
    int waiting = 0;
    bool operator==(const Queue&) const = default;

    static void fields(auto& field, auto& self) {
        Settings::all_fields(field, self.settings);
        field("waiting", self.waiting, {.min = 1});
    }
};

struct Lobby {
    static constexpr std::string_view type = "lobby";
    std::vector<Invitation> invitations;
    std::vector<Queue> queues;
    bool operator==(const Lobby&) const = default;

    static void fields(auto& field, auto& self) {
        field("invitations", self.invitations);
        field("queues", self.queues);
    }
};

}  // namespace message

using InvitationsRequest = std::variant<request::Invite, request::Invitation, request::Withdraw, request::Lobby>;
using InvitationsMessage = std::variant<message::Invitation, message::Lobby>;

}  // namespace inarow
