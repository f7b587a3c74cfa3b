#include "server/games/check.hpp"

#include "server/games/logs.hpp"
#include "server/games/summary.hpp"

namespace inarow::games {
namespace {

void check_game(const SqlRow& row, std::span<const std::string> log) {
    const auto id = row[0].as<GameId>();
    const Summary summary = decode_summary(row[1].bytes, id);
    const auto game = replay(id, decode_events(log, id, LogPosition{0}), {}, {});
    if (!game) throw Damaged("its log is no possible game");
    Checker::require(summary.ending == game->ending && summary.players == game->start.players &&
                         (!game->ending || summary.ply == game->position.ply()),
                     "its log and its summary differ");

    const auto is_seated = [&](const SqlField& column, const Participant& player) {
        return player.bot ? column.is_null : column.as<PlayerId>() == player.id;
    };
    Checker::require(row[2].as<bool>() == summary.is_listed && is_seated(row[3], summary.players.first) &&
                         is_seated(row[4], summary.players.second) && row[5].is_null == !summary.ending &&
                         row[6].as<bool>() == (summary.is_listed || summary.is_rated),
                     "its columns and its summary differ");
}

}  // namespace

void check_games(Checker& checker) {
    Sql& sql = checker.sql();
    const bool is_sqlite = sql.dialect() == Dialect::Sqlite;
    if (is_sqlite) {
        checker.rows("journal", "number, games, games_again", [](const SqlRow& row) {
            Checker::require(stored::verify_checksum(row[1].bytes, {}) == stored::verify_checksum(row[2].bytes, {}),
                             "its two lists of games differ");
        });
    }
    const auto sqlite_logs = make_sqlite_logs();
    std::int64_t last_moment = 0;
    Transaction reading(sql, nullptr, last_moment, {});
    checker.rows(
        "games", "id, summary, listed, first_player, second_player, finished_us, shown",
        [&](const SqlRow& row) {
            const auto id = row[0].as<GameId>();
            check_game(row, is_sqlite ? sqlite_logs->read(reading, id, LogPosition{0})
                                      : select_events(sql, id, LogPosition{0}));
        },
        [](const SqlRow& row) { return to_string(row[0].as<GameId>()); });
}

}  // namespace inarow::games
