// Whatever the server may send.
#pragma once

#include "protocol/games.hpp"
#include "protocol/lobby.hpp"
#include "protocol/players.hpp"
#include "protocol/replies.hpp"

namespace inarow {

using Message = codec::Joined<PlayersMessage, LobbyMessage, GamesMessage, CommonMessage>;

}  // namespace inarow
