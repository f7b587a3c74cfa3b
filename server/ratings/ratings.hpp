#pragma once

#include "server/games/repository.hpp"
#include "server/players/players.hpp"

namespace inarow::ratings {

/// Notes the ratings at a rated game's start, and changes them in the transaction that stores its result.
void rate_games(Store& store, players::Players& players, games::Repository& games);

}  // namespace inarow::ratings
