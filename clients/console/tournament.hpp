#pragma once

#include "clients/console/session.hpp"

namespace inarow::console {

/// Enters a tournament, plays each game as it comes, and returns after the final table. Throws Exit if the player
/// cannot take part.
void play_tournament(Session& session, TournamentId tournament);

}  // namespace inarow::console
