// The life of a pairing: its games start, end and are corrected. The caller saves the edit.
#pragma once

#include "server/games/repository.hpp"
#include "server/tournaments/edit.hpp"

namespace inarow::tournaments {

/// Makes the first pairing between two players, or a bye, and starts it.
void start_board(Edit& edit, games::Repository& games, const BySeat<PlayerId>& players);
/// As that, if both are still free to play in the ladder.
void start_ladder_board(Edit& edit, games::Repository& games, const BySeat<PlayerId>& players);
/// Starts a later game between two players, if it still waits.
void start_waiting(Edit& edit, games::Repository& games, std::int64_t number);

/// Counts a game once, however often it is called. A summary without an ending stands for a game that is lost to
/// damage.
void record_result(Edit& edit, const games::Summary& summary);
Objection correct_result(Edit& edit, GameId game, const BySeat<Points>& points);

}  // namespace inarow::tournaments
