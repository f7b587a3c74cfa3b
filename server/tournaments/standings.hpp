// Scores, tie-breaks and the order of the entrants.
#pragma once

#include "server/tournaments/model.hpp"

namespace inarow::tournaments {

/// The best comes first, and of two who are level in everything the earlier entry. The persons have no names yet.
std::vector<message::Standing> standings_of(const Contest& contest);

}  // namespace inarow::tournaments
