// Fills a data folder with finished games, to measure a server that has a long past.
#include <cstdio>
#include <exception>
#include <string>

#include "engine/bot.hpp"
#include "server/secrets.hpp"
#include "server/store/database.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/stored_form.hpp"

namespace inarow {
namespace {

std::vector<std::string> stored_moves(const Rules& rules) {
    std::vector<std::string> moves;
    const WallTime now = std::chrono::floor<Millis>(std::chrono::system_clock::now());
    for (Position position(rules); !position.outcome();) {
        position.play(random_move(position, random_bits()));
        moves.push_back(stored::encode(StampedEvent{now, event::Moved{position.moves().back()}}));
    }
    return moves;
}

void play_one(Database& database, const Settings& settings, const std::vector<std::string>& moves) {
    for ([[maybe_unused]] const Side side : both_sides) {
        const Visitor visitor{{new_player_id(), "Filler"}};
        database.seat({Ask::Kind::Queue, queue_for(settings), visitor, settings});
    }
    Append append{std::get<notice::Begun>(std::get<Mail>(database.take_notices().at(0))).game};
    for (const std::string& move : moves) {
        append.position = next(append.position);
        append.bytes = move;
        append.ends_game = &move == &moves.back();
        database.append(std::array{&append});
    }
}

void fill(const char* folder, long games) {
    constexpr long games_per_commit = 10'000;
    const Settings settings{default_rules(Variant::Freestyle)};
    Database database(open_sqlite(folder), {});
    database.backend().sql().run_script("PRAGMA cache_size = -500000");
    for (; games > 0; games -= games_per_commit) {
        const auto moves = stored_moves(settings.rules);
        database.backend().begin();
        for (long count = 0; count < std::min(games, games_per_commit); ++count) play_one(database, settings, moves);
        database.backend().sql().run("DELETE FROM presence");
        database.backend().commit();
    }
}

}  // namespace
}  // namespace inarow

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: fill_database DIR GAMES\n", stderr);
        return 2;
    }
    try {
        inarow::fill(argv[1], std::stol(argv[2]));
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "fill_database: %s\n", failure.what());
        return 1;
    }
}
