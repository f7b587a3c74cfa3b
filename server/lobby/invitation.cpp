#include "server/lobby/invitation.hpp"

#include <fmt/format.h>

#include "protocol/words.hpp"

namespace inarow::lobby {

message::Invitation NamedInvitation::view() const {
    message::Invitation view{.room = invitation.room,
                             .state = invitation.state,
                             .from = players::person_view(invitation.maker, maker),
                             .is_public = invitation.is_public,
                             .side = invitation.side,
                             .settings = invitation.settings,
                             .expires_at = invitation.expires_at,
                             .game = invitation.game};
    if (invitation.addressee) view.to = players::person_view(*invitation.addressee, addressee);
    return view;
}

message::Invitation NamedInvitation::view(std::string_view site) const {
    message::Invitation linked = view();
    linked.link = link_to_room(site, invitation.room);
    return linked;
}

std::optional<message::Error> find_obstacle(const Invitation& invitation, const Ask& ask) {
    if (!invitation.is_open()) {
        return message::Error{ErrorCode::NoSuchRoom,
                              fmt::format("That invitation is no longer open ({}).", word_for(invitation.state))};
    }
    if (ask.who.player == invitation.maker) {
        return message::Error{ErrorCode::OwnInvitation, "That is your own invitation; give its code to a friend."};
    }
    if (invitation.addressee && ask.who.player != *invitation.addressee) {
        return message::Error{ErrorCode::NotInvited, "That invitation is for somebody else."};
    }
    // Moving first is an advantage that the maker has not agreed to give away.
    if (invitation.settings.rated && ask.side && !invitation.side) {
        return message::Error{ErrorCode::SettingsDiffer, "The sides of that rated game are drawn by lot; name none."};
    }
    return find_mismatch(ask, invitation.settings, invitation.side);
}

games::GameSpec game_from(const Invitation& invitation, const Wait& guest, Side lot) {
    const Side makers_side = invitation.side.value_or(guest.side ? other(*guest.side) : lot);
    games::GameSpec spec{
        {.settings = invitation.settings, .is_listed = invitation.is_public, .limits_first_moves = true}};
    spec.start.players[games::starting_seat(makers_side)] = {.id = invitation.maker, .has_token = true};
    seat(spec, guest.who, other(makers_side));
    return spec;
}

}  // namespace inarow::lobby
