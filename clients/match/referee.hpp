// The referee hosts one game, moves for bots and engines, starts scripts, and watches the server's account of it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "clients/match/standings.hpp"
#include "clients/match/worker.hpp"

namespace inarow::match {

/// Says what becomes of a player that cannot start, or refuses the terms.
enum class Inability : std::uint8_t { StopsMatch, Forfeits };

struct GameReports {
    /// This is called as soon as the result is known, and returns whether the game counts.
    std::function<bool(const PlayedGame&)> on_result;
    /// If it does, this is given the standard error of each player that wrote any.
    std::function<void(std::size_t entrant, const std::string& text)> on_errors;
};

/// Returns when the players' processes are gone.
/// Throws ServerError, after which the worker must be cleared, or else CannotPlay or Stopped.
void referee_game(Worker& worker, const Pairing& pairing, Inability inability, const GameReports& reports);

}  // namespace inarow::match
