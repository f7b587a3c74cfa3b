// Fills a data folder with rated accounts, called player0 and so on, and their finished games, to measure a server that
// has a long past.
#include <cstdio>
#include <exception>
#include <string>

#include "engine/bot.hpp"
#include "server/application.hpp"
#include "server/games/tables.hpp"
#include "server/platform/db/sqlite.hpp"
#include "server/platform/secrets.hpp"
#include "server/players/tables.hpp"
#include "server/ratings/tables.hpp"

namespace inarow::games {
namespace {

/// A game that many rows share, each with an id and players of its own.
struct Pattern {
    explicit Pattern(WallTime now) {
        const event::Started start{.settings = {default_rules(Variant::Freestyle)}, .is_listed = true};
        Game game(GameId{}, start, now, {});
        log.push_back({now, start});
        while (!game.ending) {
            apply(game, log.emplace_back(now, event::Moved{random_move(game.position, random_bits())}), {});
        }
        summary = summary_of(game);
    }

    std::vector<StampedEvent> log;
    Summary summary;
};

void add_game(Sql& sql, Pattern& pattern, const BySeat<PlayerId>& people, std::int64_t moment) {
    const GameId game = pattern.summary.game = new_game_id();
    for (const Seat seat : both_seats) pattern.summary.players[seat] = {.id = people[seat], .has_token = true};
    std::get<event::Started>(pattern.log.front().event).players = pattern.summary.players;
    std::vector<std::string> events;
    events.reserve(pattern.log.size());
    for (const StampedEvent& event : pattern.log)
        events.push_back(encode_event(event, game, LogPosition{std::ssize(events)}));
    insert_game(sql,
                {.game = game,
                 .is_listed = true,
                 .people = {people.first, people.second},
                 .started_us = moment,
                 .finished_us = moment},
                encode_summary(pattern.summary));
    sql.run("UPDATE games SET log = $2 WHERE id = $1", {game, Blob{pack_log(events)}});
}

void fill(const char* folder, long games, long people) {
    constexpr long rows_per_commit = 10'000;
    const auto database = open_sqlite(folder, full_schema());
    Sql& sql = database->sql();
    sql.run_script("PRAGMA cache_size = -500000");
    const auto in_portions = [&](long count, const auto& add) {
        for (long number = 0; number < count;) {
            database->begin();
            for (const long end = std::min(count, number + rows_per_commit); number < end; ++number) add(number);
            database->commit();
        }
    };

    const WallTime now = std::chrono::floor<Millis>(std::chrono::system_clock::now());
    std::int64_t last_moment = 0;
    Transaction transaction(sql, nullptr, last_moment, now);
    std::vector<PlayerId> ids;
    in_portions(people, [&](long number) {
        const PlayerId player = ids.emplace_back(new_player_id());
        const std::string handle = "player" + std::to_string(number);
        players::add_player(sql, player, {"Filler", handle}, std::nullopt);
        players::add_account(transaction, player, handle, "no password matches this");
        const ratings::Glicko glicko{1000 + static_cast<double>(random_bits() % 1000), 60};
        ratings::write_rating(sql, player, Variant::Freestyle, {glicko, 50, now}, true);
        players::add_token(sql, sha256(new_token()), player);
    });

    const std::int64_t first_moment = std::chrono::microseconds(now.time_since_epoch()).count() - games;
    Pattern pattern(now);
    in_portions(games, [&](long number) {
        if (number % rows_per_commit == 0) pattern = Pattern(now);
        // The first player has a tenth of the games.
        const PlayerId first = ids[number % 10 == 0 ? 0 : number % people];
        add_game(sql, pattern, {first, ids[(number + 1) % people]}, first_moment + number);
    });
}

}  // namespace
}  // namespace inarow::games

int main(int argc, char** argv) {
    if (argc != 3 && argc != 4) {
        std::fputs("usage: fill_database DIR GAMES [PLAYERS]\nThere are as many players as games unless told.\n",
                   stderr);
        return 2;
    }
    try {
        inarow::games::fill(argv[1], std::stol(argv[2]), std::max(std::stol(argv[argc - 1]), 2L));
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "fill_database: %s\n", failure.what());
        return 1;
    }
}
