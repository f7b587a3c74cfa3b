#pragma once

#include "server/platform/db/checker.hpp"

namespace inarow::games {

/// Replays every game's log, and compares the outcome with its summary and with the columns by which it is found.
void check_games(Checker& checker);

}  // namespace inarow::games
