// The stored tournaments. Whatever reads a record throws Damaged, and whatever writes one holds its lock.
#pragma once

#include "server/platform/db/schema.hpp"
#include "server/platform/db/store.hpp"
#include "server/tournaments/model.hpp"

namespace inarow::tournaments {

Tables tables();

/// It guards all of the tournament's rows.
inline LockKey lock_of(TournamentId id) {
    return lock_key("tournament", id);
}

/// `address` is its organizer's, and is kept until it has finished.
void add_tournament(Transaction& transaction, const Tournament& tournament, const std::string& address);
void write_tournament(Sql& sql, const Tournament& tournament);
/// Takes it out of every count of unfinished ones.
void file_as_finished(Transaction& transaction, TournamentId id);
std::optional<Tournament> read_tournament(Sql& sql, TournamentId id);
std::optional<Version> read_version(Sql& sql, TournamentId id);
/// The unfinished come first, and then the latest. A damaged one is reported and left out.
std::vector<Tournament> read_public_tournaments(Sql& sql, std::size_t most);

int count_unfinished_by(Sql& sql, PlayerId organizer);
int count_unfinished_from(Sql& sql, const std::string& address);

std::optional<Entrant> read_entrant(Sql& sql, TournamentId id, PlayerId player);
void write_entrant(Sql& sql, const Tournament& tournament, const Entrant& entrant);
/// Their part goes too, unless they are the organizer.
void delete_entrant(Sql& sql, const Tournament& tournament, PlayerId player);

std::optional<Pairing> read_pairing(Sql& sql, TournamentId id, std::int64_t number);
std::optional<Pairing> find_pairing(Sql& sql, TournamentId id, GameId game);
void write_pairing(Sql& sql, const Tournament& tournament, const Pairing& pairing);
/// Deletes the decided pairings that a ladder no longer keeps.
void forget_old_pairings(Sql& sql, const Tournament& ladder);

Meeting read_meeting(Sql& sql, TournamentId id, const Opponents& opponents);
void write_meeting(Sql& sql, const Tournament& tournament, const Meeting& meeting);

void write_draw(Sql& sql, TournamentId id, const Draw& draw);
void write_entry_list(Sql& sql, TournamentId id, const std::vector<std::string>& handles);
bool is_on_entry_list(Sql& sql, TournamentId id, std::string_view handle);

/// Brings a copy up to date by reading the rows that have changed since its version, or gives false if there is no
/// such tournament. It needs a snapshot of the database.
bool catch_up(Sql& sql, TournamentId id, Contest& contest);

// A player has a part in a tournament that they organize or have entered. It is active until either has ended.

void set_part(Transaction& transaction, TournamentId id, PlayerId player, bool is_active);
std::vector<TournamentId> active_parts(Sql& sql, PlayerId player);
/// Raises the versions of the player's latest tournaments, so that their tables show a new name at once.
void touch_tournaments_of(Transaction& transaction, PlayerId player);

/// Deletes a portion of what finished before `cutoff`, and gives true if there may be more.
bool prune_tournaments(Transaction& transaction, WallTime cutoff, std::size_t portion);

}  // namespace inarow::tournaments
