// Entering and leaving a tournament. Each of these saves its edit, if it changes anything.
#pragma once

#include "server/players/profile.hpp"
#include "server/tournaments/edit.hpp"

namespace inarow::tournaments {

/// The unfinished tournaments that one player may organize or be in.
inline constexpr std::size_t max_parts = 20;

Objection check_account(const Settings& settings, const players::Profile& profile);
Objection check_room_for_part(Sql& sql, PlayerId player, TournamentId id);

/// It does not save.
void add_entrant(Edit& edit, PlayerId player, std::optional<Level> bot = {});
/// Enters the player, or brings them back.
Objection enter(Edit& edit, PlayerId player);
/// Gives false if they are no entrant. `status` is Left or Removed.
bool withdraw(Edit& edit, PlayerId player, EntrantStatus status);

/// One who has connected may be paired in a ladder, even if they missed their last game.
void note_arrival(Edit& edit, PlayerId player);
/// Ends the part of a player who is banned or erased.
void expel(Edit& edit, PlayerId player);

}  // namespace inarow::tournaments
