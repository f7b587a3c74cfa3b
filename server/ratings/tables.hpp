// The stored ratings: a row for each account and variant that it has played.
#pragma once

#include <map>
#include <vector>

#include "protocol/terms.hpp"
#include "server/platform/db/schema.hpp"
#include "server/platform/db/transaction.hpp"
#include "server/ratings/glicko.hpp"

namespace inarow::ratings {

Tables tables();

struct Rating {
    Glicko glicko;  ///< As the last game left it.
    int games = 0;
    WallTime played_at;

    [[nodiscard]] Glicko at(WallTime now) const { return games == 0 ? glicko : after_idling(glicko, now - played_at); }
};

int rounded(double value);

// These throw Damaged.

/// Gives the starting rating if the player has not played the variant.
Rating read_rating(Sql& sql, PlayerId player, Variant variant);
std::map<Variant, Rating> read_ratings(Sql& sql, PlayerId player);
int rating_of(Transaction& transaction, PlayerId player, Variant variant);

/// Only a player who `may_rank` appears on the leaderboard, and only while the rating is not provisional.
void write_rating(Sql& sql, PlayerId player, Variant variant, const Rating& rating, bool may_rank);

struct Ranked {
    PlayerId player{};
    Rating rating;
};

/// The best comes first. A damaged row is logged and left out.
std::vector<Ranked> read_leaders(Sql& sql, Variant variant, WallTime now, std::size_t count);
/// Takes a portion of the ratings that have become provisional out of the index, and gives true if there are more.
bool unrank_idle(Transaction& transaction);

}  // namespace inarow::ratings
