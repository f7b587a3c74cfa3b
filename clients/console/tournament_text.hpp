// Puts a tournament into words, for one of its entrants.
#pragma once

#include <string>

#include "protocol/messages.hpp"

namespace inarow::console {

const message::Standing* standing_of(const message::Tournament& tournament, PlayerId player);

/// Returns text such as "Club night: Swiss, 5 rounds; gomoku 10x10, 5 in a row, clock 3+2".
std::string describe(const message::TournamentSummary& summary);

/// Says what the player is waiting for, and why. It is empty while they have a game, and when the tournament is over.
std::string describe_wait(const message::Tournament& tournament, PlayerId player);

/// Gives the round, and the player's rank and score. It is empty before the start.
std::string describe_standing(const message::Tournament& tournament, PlayerId player);

/// Returns a heading and a row for each standing, with `>` before the player's own.
std::string draw_standings(const message::Tournament& tournament, PlayerId player);

}  // namespace inarow::console
