// Whatever the server may send.
#pragma once

#include "protocol/admin.hpp"
#include "protocol/games.hpp"
#include "protocol/invitations.hpp"
#include "protocol/lobby.hpp"
#include "protocol/players.hpp"
#include "protocol/ratings.hpp"
#include "protocol/replies.hpp"
#include "protocol/reviews.hpp"
#include "protocol/tournaments.hpp"

namespace inarow {

using Message = codec::Joined<PlayersMessage, LobbyMessage, InvitationsMessage, GamesMessage, RatingsMessage,
                              ReviewsMessage, TournamentsMessage, AdminMessage, CommonMessage>;

}  // namespace inarow
