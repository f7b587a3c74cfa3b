// Both ways of reviewing print each move that mattered as soon as it is known, and end with the game's verdict.
#pragma once

#include "clients/console/session.hpp"
#include "records/record.hpp"

namespace inarow::console {

/// Runs the engine in this process.
void review_here(Terminal& terminal, const Record& record);

/// Throws Refusal if the server has no such game, or will not review it.
void review_on_server(Session& session, GameId game);

}  // namespace inarow::console
