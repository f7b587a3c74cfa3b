#pragma once

#include "server/games/hosts.hpp"
#include "server/platform/http/routes.hpp"

namespace inarow::games {

/// Serves /games/ID, and the same as a record.
void add_game_routes(HttpRouter& routes, Hosts& hosts);

}  // namespace inarow::games
