// The stored players and their tokens.
#pragma once

#include <optional>
#include <string_view>

#include "server/platform/db/schema.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/players/profile.hpp"

namespace inarow::players {

Tables tables();

/// A player who has no row, or a damaged one, has a guest's made-up name.
Profile read_profile(Sql& sql, PlayerId player);
void write_profile(Sql& sql, PlayerId player, const Profile& profile);

/// `forget_us` is when a player who has not sat in a game may be deleted, in microseconds since 1970.
void add_player(Sql& sql, PlayerId player, const Profile& profile, std::optional<std::int64_t> forget_us);
/// From now on the player is never forgotten.
void keep_player(Sql& sql, PlayerId player);
/// Deletes a portion of the players whose time is up, and gives true if there are more.
bool forget_players(Transaction& transaction, WallTime now, std::size_t portion);

void add_token(Sql& sql, std::string_view hash, PlayerId player);
/// Throws Damaged.
std::optional<PlayerId> owner_of_token(Sql& sql, std::string_view hash);

}  // namespace inarow::players
