// Whatever a client may ask. A decoded request is valid in itself: defaults are filled in and limits are checked.
#pragma once

#include "protocol/games.hpp"
#include "protocol/invitations.hpp"
#include "protocol/lobby.hpp"
#include "protocol/openings.hpp"
#include "protocol/players.hpp"
#include "protocol/reviews.hpp"
#include "protocol/tournaments.hpp"

namespace inarow {

using Request = codec::Joined<PlayersRequest, LobbyRequest, InvitationsRequest, GamesRequest, OpeningsRequest,
                              ReviewsRequest, TournamentsRequest>;

}  // namespace inarow
