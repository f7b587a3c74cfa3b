#include "server/ratings/tables.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "server/platform/db/checker.hpp"
#include "server/platform/db/failures.hpp"

namespace inarow::ratings {
namespace {

constexpr double billion = 1e9;

/// The three figures are in billionths.
struct StoredRating {
    std::int64_t rating = 0;
    std::int64_t deviation = 0;
    std::int64_t volatility = 0;
    int games = 0;
    WallTime played_at;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &StoredRating::rating}, Tag{2, &StoredRating::deviation},
                          Tag{3, &StoredRating::volatility}, Tag{4, &StoredRating::games},
                          Tag{5, &StoredRating::played_at});
    }
};

stored::Key key_of(PlayerId player, Variant variant) {
    return {static_cast<std::uint64_t>(player), static_cast<std::uint64_t>(variant)};
}

Rating decode_rating(std::string_view bytes, PlayerId player, Variant variant) {
    const auto record = stored::decode<StoredRating>(bytes, key_of(player, variant));
    const auto real = [](std::int64_t billionths) { return static_cast<double>(billionths) / billion; };
    return {{real(record.rating), real(record.deviation), real(record.volatility)}, record.games, record.played_at};
}

void check_ratings(Checker& checker) {
    checker.rows(
        "ratings", "player, variant, rating, record",
        [](const SqlRow& row) {
            const auto record =
                stored::decode<StoredRating>(row[3].bytes, key_of(row[0].as<PlayerId>(), row[1].as<Variant>()));
            Checker::require(row[2].integer == record.rating, "its rank differs from its record");
        },
        [](const SqlRow& row) { return to_string(row[0].as<PlayerId>()); });
}

}  // namespace

Tables tables() {
    return {.common = R"sql(
                CREATE TABLE ratings (player bigint NOT NULL, variant bigint NOT NULL, rating bigint NOT NULL,
                                      ranked_until_ms bigint, record bytea NOT NULL, PRIMARY KEY (player, variant));
                CREATE INDEX ratings_by_rank ON ratings (variant, rating) WHERE ranked_until_ms IS NOT NULL;
                CREATE INDEX ratings_to_unrank ON ratings (ranked_until_ms) WHERE ranked_until_ms IS NOT NULL;
            )sql",
            .imported = {"ratings"},
            .check = check_ratings};
}

int rounded(double value) {
    return static_cast<int>(std::lround(value));
}

Rating read_rating(Sql& sql, PlayerId player, Variant variant) {
    const SqlRows rows = sql.run("SELECT record FROM ratings WHERE player = $1 AND variant = $2", {player, variant});
    return rows.empty() ? Rating{} : decode_rating(rows[0][0].bytes, player, variant);
}

std::map<Variant, Rating> read_ratings(Sql& sql, PlayerId player) {
    std::map<Variant, Rating> ratings;
    for (const SqlRow& row : sql.run("SELECT variant, record FROM ratings WHERE player = $1", {player})) {
        ratings[row[0].as<Variant>()] = decode_rating(row[1].bytes, player, row[0].as<Variant>());
    }
    return ratings;
}

int rating_of(Transaction& transaction, PlayerId player, Variant variant) {
    return rounded(read_rating(transaction.sql(), player, variant).glicko.rating);
}

void write_rating(Sql& sql, PlayerId player, Variant variant, const Rating& rating, bool may_rank) {
    const Glicko& glicko = rating.glicko;
    const StoredRating record{std::llround(glicko.rating * billion), std::llround(glicko.deviation * billion),
                              std::llround(glicko.volatility * billion), rating.games, rating.played_at};
    std::optional<std::int64_t> ranked_until;
    if (may_rank && !glicko.is_provisional()) {
        ranked_until = (rating.played_at + time_until_provisional(glicko)).time_since_epoch().count();
    }
    sql.run(
        "INSERT INTO ratings (player, variant, rating, ranked_until_ms, record) VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (player, variant) DO UPDATE SET rating = $3, ranked_until_ms = $4, record = $5",
        {player, variant, record.rating, ranked_until, Blob{stored::encode(record, key_of(player, variant))}});
}

std::vector<Ranked> read_leaders(Sql& sql, Variant variant, WallTime now, std::size_t count) {
    std::vector<Ranked> leaders;
    // Adding zero keeps the planner from choosing the index of expiry and then sorting everyone.
    for (const SqlRow& row :
         sql.run("SELECT player, record FROM ratings WHERE variant = $1 AND ranked_until_ms IS NOT NULL"
                 " AND ranked_until_ms + 0 > $2 ORDER BY rating DESC LIMIT $3",
                 {variant, now.time_since_epoch().count(), count})) {
        const auto player = row[0].as<PlayerId>();
        try {
            leaders.push_back({player, decode_rating(row[1].bytes, player, variant)});
        } catch (const Damaged& damage) {
            report_failure(fmt::format("player {} is left off a leaderboard", to_string(player)), damage);
        }
    }
    // A damaged column must not change the order.
    std::ranges::stable_sort(leaders, std::greater(), [](const Ranked& leader) { return leader.rating.glicko.rating; });
    return leaders;
}

bool unrank_idle(Transaction& transaction) {
    constexpr std::size_t portion = 200;
    transaction.lock({all_locks});
    const SqlRows idle = transaction.run("SELECT player, variant FROM ratings WHERE ranked_until_ms < $1 LIMIT $2",
                                         {transaction.now().time_since_epoch().count(), portion});
    for (const SqlRow& row : idle) {
        transaction.run("UPDATE ratings SET ranked_until_ms = NULL WHERE player = $1 AND variant = $2",
                        {row[0].integer, row[1].integer});
    }
    return idle.size() == portion;
}

}  // namespace inarow::ratings
