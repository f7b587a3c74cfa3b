// The referee hosts one game, moves for bots and engines, starts scripts, and watches the server's account of it.
#pragma once

#include <functional>

#include "clients/match/standings.hpp"
#include "clients/match/worker.hpp"

namespace inarow::match {

/// Calls `report` as soon as the result is known, and returns when the players' processes are gone.
/// Throws ServerError, after which the worker must be cleared, or else UsageError or Stopped.
void referee_game(Worker& worker, const Pairing& pairing, const std::function<void(const PlayedGame&)>& report);

}  // namespace inarow::match
