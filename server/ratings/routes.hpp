#pragma once

#include "server/platform/db/reader.hpp"
#include "server/platform/http/routes.hpp"

namespace inarow::ratings {

/// Serves /players/HANDLE with their public games, and /leaderboard/VARIANT.
void add_rating_routes(HttpRouter& routes, Reader& reader);

}  // namespace inarow::ratings
