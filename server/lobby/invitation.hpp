// A stored invitation, and who may accept it. These functions are pure.
#pragma once

#include "protocol/invitations.hpp"
#include "server/lobby/matching.hpp"

namespace inarow::lobby {

/// Such a code has 49 bits, since it leads to its game for as long as that is kept. No other made-up code is as long.
inline constexpr std::size_t invitation_code_length = 10;

/// It holds no name, so renaming or erasing a player needs no change here.
struct Invitation {
    std::string room;
    InvitationState state{};
    PlayerId maker{};
    std::optional<PlayerId> addressee;
    bool is_public = false;
    std::optional<Side> side;  ///< The maker's.
    Settings settings;
    WallTime expires_at;
    std::optional<GameId> game;

    [[nodiscard]] bool is_open() const { return state == InvitationState::Open; }
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Invitation::room}, Tag{2, &Invitation::state}, Tag{3, &Invitation::maker},
                          Tag{4, &Invitation::addressee}, Tag{5, &Invitation::is_public}, Tag{6, &Invitation::side},
                          Tag{7, &Invitation::settings}, Tag{8, &Invitation::expires_at}, Tag{9, &Invitation::game});
    }
};

/// An invitation with the names that its people have now.
struct NamedInvitation {
    Invitation invitation;
    players::Profile maker;
    players::Profile addressee;

    /// It has no link yet.
    [[nodiscard]] message::Invitation view() const;
    [[nodiscard]] message::Invitation view(std::string_view site) const;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &NamedInvitation::invitation}, Tag{2, &NamedInvitation::maker},
                          Tag{3, &NamedInvitation::addressee});
    }
};

/// Says why the asker cannot accept it.
std::optional<message::Error> find_obstacle(const Invitation& invitation, const Ask& ask);

/// The maker has the side `lot` if neither has chosen.
games::GameSpec game_from(const Invitation& invitation, const Wait& guest, Side lot);

}  // namespace inarow::lobby
