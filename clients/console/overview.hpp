#pragma once

#include <map>
#include <set>
#include <string>

#include "protocol/messages.hpp"

namespace inarow::console {

/// Keeps what the server has told of a player's unfinished games and open invitations, and of the lobby.
class Overview {
public:
    /// Returns whether the message is the first to tell of a game that has just begun, or of an open invitation.
    bool update(const Message& message);

    /// Whether any `game` message has told of this game of the player's.
    [[nodiscard]] bool knows_state_of(GameId game) const { return told_games_.contains(game); }
    /// Each is in the state of its last `game` message.
    [[nodiscard]] const std::map<GameId, message::Game>& games() const { return games_; }
    /// These are the open ones that the player made, or that are addressed to them.
    [[nodiscard]] const std::map<std::string, message::Invitation>& invitations() const { return invitations_; }
    [[nodiscard]] const message::Lobby& lobby() const { return lobby_; }

private:
    bool update(const message::Game& game);
    bool update(const message::Invitation& invitation);

    std::optional<PlayerId> me_;
    std::map<GameId, message::Game> games_;
    std::map<std::string, message::Invitation> invitations_;
    message::Lobby lobby_;
    std::set<GameId> earlier_games_;  ///< These had begun before the first welcome.
    std::set<GameId> told_games_;
    std::set<std::string> known_rooms_;
};

}  // namespace inarow::console
