// Tournaments on whole servers, with the time and the crashes in the test's hands.
#include "server/tournaments/tables.hpp"
#include "tests/server/simulation.hpp"

namespace inarow::tournaments::tournament_test {
namespace {

using namespace std::chrono_literals;
using enum TournamentState;
using test::name_of_store;
using test::Simulation;
using test::TestClient;

/// A tournament whose entrants are spread over the servers.
struct Cup {
    Cup(Simulation& simulation, request::Organize terms, std::size_t size)
        : simulation(simulation), organizer(simulation) {
        terms.name = "Cup";
        terms.settings.clock = TimeControl{1h};
        organizer.hello();
        id = organizer.ask<message::Tournament>(terms).summary.tournament;
        while (clients.size() < size) {
            auto client = std::make_unique<TestClient>(simulation, clients.size() % simulation.servers.size());
            const PlayerId player = client->hello().player.id;
            client->ask<message::Tournament>(request::Enter{id});
            clients[player] = std::move(client);
        }
    }

    void start() {
        organizer.submit(request::Direct{id, DirectAction::Start});
        simulation.settle();
        simulation.pass(5ms);
    }

    [[nodiscard]] Contest stored() const {
        Contest contest;
        EXPECT_TRUE(catch_up(simulation.sql(), id, contest));
        return contest;
    }

    [[nodiscard]] Pairing pairing(std::int64_t number) const { return stored().pairings.at(number); }
    TestClient& at(std::int64_t number, Seat seat) { return *clients.at(pairing(number).players[seat]); }
    void resign(std::int64_t number) { at(number, Seat::Second).ask<message::Game>(request::Resign{}); }

    [[nodiscard]] HttpResponse get(std::string_view ending) const {
        test::SimulatedServer& server = simulation.server();
        const HttpRequest request{
            .loop = &server.loops[0], .method = "GET", .path = "/tournaments/" + to_string(id) + std::string(ending)};
        auto answer = server.application->routes().find(request).handler(request);
        bool is_done = false;
        answer.start([&] { is_done = true; });
        while (!is_done) simulation.settle();
        return answer.result();
    }

    Simulation& simulation;
    TestClient organizer;
    TournamentId id{};
    std::map<PlayerId, std::unique_ptr<TestClient>> clients;
};

request::Organize swiss(int rounds) {
    return {.system = PairingSystem::Swiss, .rounds = rounds};
}

constexpr BySeat<Points> first_wins{one_point, no_points};
constexpr BySeat<Points> second_wins{no_points, one_point};

class TournamentsOnEachStore : public test::StoreTest {
protected:
    static test::Scenario scenario() {
        return {.dialect = GetParam(), .servers = GetParam() == Dialect::Sqlite ? 1U : 2U};
    }
};
ON_BOTH_STORES(TournamentsOnEachStore);

TEST_P(TournamentsOnEachStore, WhoeverMissesAStartLosesAndSitsOutUntilTheyEnterAgain) {
    Simulation simulation(scenario());
    Cup cup(simulation, swiss(3), 8);
    cup.start();
    cup.at(1, Seat::First).move("b2");
    cup.at(2, Seat::Second).hang_up();
    cup.resign(3);
    simulation.pass(60s - 6ms);
    EXPECT_EQ(cup.stored().undecided.size(), 3U);
    simulation.pass(6ms);
    EXPECT_EQ(cup.pairing(0).points, second_wins);
    EXPECT_EQ(cup.at(0, Seat::First).last<message::Game>().result, (Result{Side::O, Reason::Abandoned}));
    EXPECT_EQ(cup.pairing(1).points, first_wins);
    EXPECT_EQ(cup.pairing(2).points, BySeat<Points>{});

    cup.at(0, Seat::First).ask<message::Tournament>(request::Enter{cup.id});
    simulation.pass(30s - 1ms);
    EXPECT_EQ(cup.stored().tournament.round, 1);
    simulation.pass(1ms);
    std::set<PlayerId> paired;
    for (const Contest contest = cup.stored(); const auto& [number, pairing] : contest.pairings) {
        if (pairing.round == 2) paired.insert({pairing.players.first, pairing.players.second});
    }
    EXPECT_EQ(paired.size(), 5U);
    for (const PlayerId absent :
         {cup.pairing(1).players.second, cup.pairing(2).players.first, cup.pairing(2).players.second})
        EXPECT_FALSE(paired.contains(absent));
}

TEST_P(TournamentsOnEachStore, ARoundThatIsCutOffAfterEachPieceStartsEachGameOnce) {
    Simulation simulation({.dialect = GetParam()});
    Cup cup(simulation, swiss(1), 43);
    cup.organizer.submit(request::Direct{cup.id, DirectAction::Start});
    const auto count = [&](const std::string& table) {
        return simulation.sql().run("SELECT count(*) FROM " + table)[0][0].as<int>();
    };
    int crashes = 0;
    for (int made = 0, steps = 0; made < 22; ++steps) {
        ASSERT_LT(steps, 1000);
        test::SimulatedServer& server = simulation.server();
        // Now and then the answer to a commit is lost, or the commit itself.
        server.faults.commits = steps % 17 == 5    ? test::Outcome::LostAnswer
                                : steps % 17 == 13 ? test::Outcome::LostCommit
                                                   : test::Outcome::Normal;
        simulation.elapsed += 250ms;
        while (server.loops[0].run_one() || server.loops[1].run_one()) continue;
        for (test::HandLoop& loop : server.loops) loop.end_turn();
        server.step_store();
        if (std::exchange(made, count("pairings")) == count("pairings")) continue;
        simulation.crash();
        simulation.declare_deaths();
        ++crashes;
    }
    simulation.pass(1s);
    EXPECT_GE(crashes, 3);
    EXPECT_EQ(count("games"), 21);
    std::set<PlayerId> paired;
    for (const Contest contest = cup.stored(); const auto& [number, pairing] : contest.pairings)
        paired.insert({pairing.players.first, pairing.players.second});
    EXPECT_EQ(paired.size(), 43U);
    EXPECT_EQ(count("pairings"), 22);
    EXPECT_EQ(count("jobs WHERE holder IS NOT NULL"), 0);
}

TEST_P(TournamentsOnEachStore, AnEntrantHearsOfAnEndBeforeTheNextStartThoughALoopLags) {
    Simulation simulation({.dialect = GetParam()});
    Cup cup(simulation, {.system = PairingSystem::RoundRobin, .games = 10, .bots = {{Level::Random}}}, 1);
    // It shares the director's loop, and the other loop is the one that lags.
    TestClient entrant(simulation, 0, 1);
    entrant.hello(cup.clients.begin()->second->last<message::Welcome>().token);
    std::optional<GameId> in_play;
    entrant.on_message = [&](const Message& message) {
        if (const auto* moved = std::get_if<message::Moved>(&message)) {
            EXPECT_EQ(in_play, moved->game);
        } else if (const auto* state = std::get_if<message::Game>(&message)) {
            EXPECT_EQ(in_play, state->result ? std::optional(state->game) : std::nullopt);
            in_play = state->result ? std::nullopt : std::optional(state->game);
        }
    };
    cup.start();
    test::SimulatedServer& server = simulation.server();
    const auto run = [&](std::span<test::HandLoop> loops) {
        for (test::HandLoop& loop : loops) {
            while (loop.run_one()) continue;
            loop.end_turn();
        }
        server.step_store();
    };
    int overtaken = 0;
    for (int number = 0; number < 9; ++number) {
        const auto ending = in_play;
        entrant.submit(request::Resign{});
        while (!cup.pairing(number).points) run(server.loops);
        for (int step = 0; step < 20; ++step) run(std::span(server.loops).last(1));
        if (in_play == ending && cup.pairing(number + 1).game) ++overtaken;
        simulation.settle();
        ASSERT_EQ(in_play, cup.pairing(number + 1).game);
        if (entrant.last<message::Game>().you == Side::O) {
            EXPECT_EQ(in_play, entrant.last<message::Moved>().game);
        }
    }
    EXPECT_GE(overtaken, 2);
}

TEST_P(TournamentsOnEachStore, AGameOfOnesOwnDelaysNoTournamentGame) {
    Simulation simulation(scenario());
    Cup cup(simulation, swiss(1), 2);
    TestClient& busy = *cup.clients.begin()->second;
    busy.ask<message::Game>(request::Play{.opponent = Opponent::Bot});
    cup.start();
    EXPECT_EQ(busy.last<message::Game>().game, cup.pairing(0).game);
}

TEST_P(TournamentsOnEachStore, GamesThatArePrunedLeaveTheTablesAndTheOtherRecords) {
    test::Scenario keeping = scenario();
    keeping.config.games.keep_finished = 10min;
    Simulation simulation(keeping);
    Cup cup(simulation, {.system = PairingSystem::RoundRobin, .break_time = 20min}, 3);
    cup.start();
    for (const std::int64_t number : {0, 2}) {
        cup.resign(number);
        if (number == 0) simulation.pass(20min);
    }
    const std::string records = cup.get(".sgf").body;
    EXPECT_EQ(std::ranges::count(records, '('), 1) << records;
    EXPECT_EQ(cup.pairing(0).points, first_wins);

    cup.organizer.ask<message::Tournament>(request::Direct{cup.id, DirectAction::Finish});
    simulation.pass(11min);
    EXPECT_EQ(cup.get("").status, 404U);
    for (const std::string& table : tables().imported)
        EXPECT_TRUE(simulation.sql().run("SELECT 1 FROM " + table).empty()) << table;
}

TEST(TournamentTimes, ASwissWaitsAMinuteForTheAbsentWhenTooFewAreLeft) {
    for (const bool comes_back : {false, true}) {
        Simulation simulation;
        Cup cup(simulation, swiss(2), 4);
        cup.start();
        cup.at(1, Seat::Second).hang_up();
        simulation.settle();
        for (const Millis time : {60s, 30s, 59s}) simulation.pass(time);
        EXPECT_EQ(cup.stored().tournament.state, Running);
        if (comes_back) cup.at(1, Seat::First).ask<message::Tournament>(request::Enter{cup.id});
        simulation.pass(1s);
        EXPECT_EQ(cup.stored().tournament.state, comes_back ? Running : Finished);
        EXPECT_EQ(cup.stored().tournament.round, comes_back ? 2 : 1);
    }
}

TEST(TournamentTimes, ARoundRobinWaitsOnlyOnceForOneWhoStaysAway) {
    Simulation simulation;
    Cup cup(simulation, {.system = PairingSystem::RoundRobin, .games = 4}, 2);
    cup.clients.begin()->second->hang_up();
    cup.start();
    TestClient& present = *cup.clients.rbegin()->second;
    if (present.last<message::Game>().you == Side::X) present.move("b2");
    simulation.pass(60s);
    // If the absent one was to begin, the other has won without a move.
    EXPECT_EQ(cup.stored().tournament.state, Finished);
    EXPECT_EQ(cup.stored().meetings.begin()->second.tallies.second.wins, 4);
}

TEST(TournamentTimes, ALadderGivesEachABreak) {
    Simulation simulation;
    Cup cup(simulation, {.system = PairingSystem::Ladder, .games = 2, .break_time = 10s}, 2);
    cup.start();
    cup.resign(0);
    cup.resign(1);
    EXPECT_EQ(cup.pairing(0).players.first, cup.pairing(1).players.second);
    simulation.pass(10s - 1ms);
    EXPECT_EQ(cup.stored().pairings.size(), 2U);
    simulation.pass(1ms);
    EXPECT_EQ(cup.stored().pairings.size(), 3U);
}

TEST(TournamentTimes, OneThatIsIdleForAWeekFinishesAndItsGuestsAreNotForgotten) {
    Simulation simulation;
    request::Organize terms = swiss(1);
    terms.starts_at = simulation.server().loops[0].wall_now() + 48h;
    Cup cup(simulation, terms, 1);
    const std::string token = cup.clients.begin()->second->last<message::Welcome>().token;
    cup.clients.clear();
    for (int day = 0; day < 8; ++day) simulation.pass(24h);
    EXPECT_EQ(cup.stored().tournament.state, Open);
    simulation.pass(24h);
    EXPECT_EQ(cup.stored().tournament.state, Finished);
    EXPECT_EQ(TestClient(simulation).hello(token).token, token);
    EXPECT_TRUE(simulation.sql().run("SELECT 1 FROM jobs").empty());
}

TEST(TournamentTimes, ADirectorThatKeepsFailingTriesEverLessOftenAndThenGoesOn) {
    Simulation simulation;
    Cup cup(simulation, swiss(1), 2);
    int tries = 0;
    simulation.server().faults.before_statement = [&](std::string_view statement, SqlArguments) {
        if (statement.starts_with("INSERT INTO draws") && ++tries < 4) throw StoreFailure("it fails");
    };
    cup.start();
    for (const auto& [pause, expected] : {std::pair(2s, 2), {3s, 2}, {1s, 3}, {7s, 3}, {1s, 4}}) {
        simulation.pass(pause);
        EXPECT_EQ(tries, expected);
    }
    EXPECT_TRUE(cup.pairing(0).game);
}

TEST(TournamentCosts, ALadderKeepsOnlyItsLatestPairingsAndAllOfItsScore) {
    Simulation simulation;
    Cup cup(simulation, {.system = PairingSystem::Ladder}, 2);
    cup.start();
    cup.resign(0);
    Tournament aged = cup.stored().tournament;
    aged.pairings_made = ladder_pairings_kept;
    write_tournament(simulation.sql(), aged);
    simulation.pass(1s);
    cup.resign(ladder_pairings_kept);
    EXPECT_EQ(cup.stored().pairings.size(), 1U);
    const auto shown = std::get<message::Tournament>(decode_message(cup.get("").body)->content);
    EXPECT_EQ(shown.pairings.size(), 1U);
    EXPECT_EQ(shown.standings[0].score + shown.standings[1].score, 2 * one_point);
}

}  // namespace
}  // namespace inarow::tournaments::tournament_test
