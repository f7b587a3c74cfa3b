#include "clients/console/overview.hpp"

namespace inarow::console {

bool Overview::update(const Message& message) {
    if (const auto* game = std::get_if<message::Game>(&message)) return update(*game);
    if (const auto* invitation = std::get_if<message::Invitation>(&message)) return update(*invitation);
    if (const auto* moved = std::get_if<message::Moved>(&message); moved && moved->result) games_.erase(moved->game);
    if (const auto* lobby = std::get_if<message::Lobby>(&message)) lobby_ = *lobby;
    if (const auto* welcome = std::get_if<message::Welcome>(&message)) {
        if (!me_) earlier_games_.insert(welcome->games.begin(), welcome->games.end());
        me_ = welcome->player.id;
        // The server goes on to repeat those that still stand.
        games_.clear();
        invitations_.clear();
    }
    return false;
}

bool Overview::update(const message::Game& game) {
    games_.erase(game.game);
    if (!game.you) return false;
    const bool first = told_games_.insert(game.game).second;
    if (game.result) return false;
    games_.emplace(game.game, game);
    return first && !earlier_games_.contains(game.game);
}

bool Overview::update(const message::Invitation& invitation) {
    invitations_.erase(invitation.room);
    const bool mine = invitation.from.id == me_ || (invitation.to && invitation.to->id == me_);
    if (!mine || invitation.state != InvitationState::Open) return false;
    invitations_.emplace(invitation.room, invitation);
    return known_rooms_.insert(invitation.room).second;
}

}  // namespace inarow::console
