// Time is injected, so every reading is exact.
#include "server/games/bot_pool.hpp"
#include "tests/server/simulation.hpp"
#include "tests/server/table.hpp"

namespace inarow::games::clock_test {
namespace {

using enum Seat;
using enum Side;
using Readings = BySide<Millis>;
using test::name_of_store;
using test::TestClient;

Settings ten_plus_two() {
    return {.clock = TimeControl{10s, 2s}};
}

Table timed_table() {
    return Table(two_people(ten_plus_two()));
}

Table table_with_first_move_limit() {
    event::Started start = two_people(ten_plus_two());
    start.limits_first_moves = true;
    return Table(start);
}

TEST(Clocks, ChargeThinkingButNotCommitting) {
    Table table = timed_table();
    table.commit_time = 700ms;
    table.pass(3s);
    table.play({"a1"});
    table.pass(1s);
    table.play({"a2"});
    EXPECT_EQ(std::get<message::Moved>(table.said[0].message).clock->left, (Readings{9s, 11s}));
}

TEST(Clocks, AMoveAndAFlagGiveOneResult) {
    Table in_time = timed_table();
    in_time.now += 10s - 1ms;
    in_time.play({"a1"});
    EXPECT_EQ(in_time.clocks(), (Readings{2001ms, 10s}));

    Table late = timed_table();
    late.now += 10s;
    EXPECT_EQ(late.ask(First, request::Move{}), ErrorCode::GameOver);
    EXPECT_EQ(late.result(), (Result{O, Reason::Timeout}));
    EXPECT_EQ(late.clocks(), (Readings{0s, 10s}));
}

TEST(Clocks, RunOnForAPlayerWhoHasLeft) {
    Table table = timed_table();
    table.leave(First);
    table.pass(10s);
    EXPECT_EQ(table.result(), (Result{O, Reason::Timeout}));
}

TEST(Clocks, AConnectedPlayersFlagIsTheirOwnServersBusiness) {
    Table table = timed_table();
    EXPECT_FALSE(next_deadline(table.context(ServerId{2})));
    table.leave(First);
    EXPECT_EQ(next_deadline(table.context(ServerId{2}))->at, table.now + 10s);
}

TEST(Takebacks, TakeTheirIncrementsBackAndKeepTheThinkingCharged) {
    Table table = timed_table();
    table.pass(1s);
    table.play({"a1", "a2", "b1"});
    table.pass(3s);
    table.play({"b2"});
    table.pass(4s);
    ASSERT_EQ(table.clocks(), (Readings{9s, 11s}));
    table.take_back(First);
    EXPECT_EQ(table.clocks(), (Readings{7s, 9s}));
    table.take_back(Second);
    EXPECT_EQ(table.clocks(), (Readings{7s, 7s}));
}

TEST(Takebacks, NeverLeadToAFlagNorAddToAClock) {
    for (const auto& [before, after] : {std::pair(2500ms, 1000ms), {1000ms, 1000ms}, {300ms, 300ms}}) {
        Table table = timed_table();
        table.play({"a1", "a2"});
        table.pass(12s - before);
        table.take_back(First);
        EXPECT_EQ(table.clocks(), (Readings{after, 10s}));
        EXPECT_FALSE(table.result());
    }
}

TEST(Takebacks, MintNoTimeOverManyRounds) {
    Table table = timed_table();
    for (int round = 1; round <= 150; ++round) {
        table.pass(100ms);
        table.play({"a1", "a2"});
        table.take_back(First);
        ASSERT_EQ(table.clocks(), (Readings{std::max<Millis>(10s - (round * 100ms), 1s), 10s})) << round;
    }
}

TEST(FirstTurns, AreOffTheClockAndEarnNoIncrement) {
    Table table = table_with_first_move_limit();
    table.pass(60s - 1ms);
    EXPECT_EQ(table.view().turn_limit, 1s);
    table.play({"a1"});
    EXPECT_EQ(table.view().turn_limit, 60s);
    table.pass(45s);
    table.play({"a2"});
    EXPECT_EQ(table.clocks(), (Readings{10s, 10s}));
    EXPECT_FALSE(table.view().turn_limit);
    table.pass(3s);
    table.play({"b1"});
    EXPECT_EQ(table.clocks(), (Readings{9s, 10s}));
    table.take_back(Second);
    EXPECT_EQ(table.clocks(), (Readings{7s, 10s})) << "only an increment that was given is taken back";
}

TEST(FirstTurns, AbortTheGameAtTheirLimitUnlessThatIsLifted) {
    Table table = table_with_first_move_limit();
    table.play({"a1"});
    table.pass(60s - 1ms);
    EXPECT_FALSE(table.result());
    table.pass(1ms);
    EXPECT_EQ(table.result(), (Result{{}, Reason::Aborted}));
    EXPECT_EQ(table.clocks(), (Readings{10s, 10s}));

    Table unlimited = table_with_first_move_limit();
    unlimited.limits.first_move = 0ms;
    unlimited.pass(1000h);
    EXPECT_FALSE(unlimited.result());
}

TEST(TurnLimit, CountsDownInWholeSecondsAndThenLoses) {
    Table table;
    EXPECT_EQ(table.view().turn_limit, 600s);
    table.pass(2999ms);
    EXPECT_EQ(table.view().turn_limit, 598s);
    table.play({"a1"});
    EXPECT_EQ(std::get<message::Moved>(table.said[0].message).turn_limit, 600s);
    table.pass(600s - 1ms);
    EXPECT_FALSE(table.result());
    table.pass(1ms);
    EXPECT_EQ(table.result(), (Result{X, Reason::Timeout}));
    EXPECT_FALSE(table.view().turn_limit);
}

TEST(TurnLimit, CanBeLiftedAndIsAnHourAgainstABot) {
    Table unlimited;
    unlimited.limits.turn = 0ms;
    unlimited.pass(1000h);
    EXPECT_FALSE(unlimited.result());
    EXPECT_FALSE(unlimited.view().turn_limit);

    event::Started start = two_people();
    start.players.second.bot = Level::Random;
    Table solo(start);
    solo.pass(1h - 1ms);
    EXPECT_FALSE(solo.result());
    solo.pass(1ms);
    EXPECT_EQ(solo.result(), (Result{{}, Reason::Aborted}));
}

TEST(Thinking, NeverOutlastsTheClock) {
    EXPECT_EQ(thinking_budget(1s, {}, 0ms), 1s);
    EXPECT_EQ(thinking_budget(1s, TimeControl{5min}, 5min), 1s);
    EXPECT_EQ(thinking_budget(1s, TimeControl{5min, 3min}, 350ms), 100ms);
    EXPECT_EQ(thinking_budget(1s, TimeControl{100ms}, 20ms), 0ms);
}

/// On PostgreSQL the two players are on different servers.
class ServedClocks : public test::StoreTest {
protected:
    void start() {
        const std::size_t servers = GetParam() == Dialect::Sqlite ? 1 : 2;
        simulation.emplace(test::Scenario{.dialect = GetParam(), .servers = servers});
        x_token = x.emplace(*simulation).hello().token;
        o_token = o.emplace(*simulation, servers - 1, 1).hello().token;
        game = start_game(*x, *o, ten_plus_two());
    }

    void crash_all(Millis downtime) {
        for (std::size_t server = 0; server < simulation->servers.size(); ++server) simulation->crash(server, downtime);
        simulation->declare_deaths();
        simulation->pass(1s);
    }

    message::Game look() { return TestClient(*simulation).ask<message::Game>(request::Watch{game}); }

    std::optional<test::Simulation> simulation;
    std::optional<TestClient> x;
    std::optional<TestClient> o;
    std::string x_token;
    std::string o_token;
    GameId game{};
};
ON_BOTH_STORES(ServedClocks);

TEST_P(ServedClocks, BothPlayersReadTheSameAndTheFlagFallsUnasked) {
    start();
    simulation->pass(3s);
    EXPECT_EQ(x->move("a1").clock->left, (Readings{9s, 10s}));
    simulation->pass(1500ms);
    o->move("a2");
    EXPECT_EQ(x->last<message::Moved>().clock->left, (Readings{9s, 10'500ms}));
    simulation->pass(9s - 1ms);
    EXPECT_FALSE(o->last<message::Game>().result);
    simulation->pass(1ms);
    EXPECT_EQ(o->last<message::Game>().result, (Result{O, Reason::Timeout}));
    EXPECT_EQ(x->last<message::Game>().clock->left, (Readings{0s, 10'500ms}));
}

TEST_P(ServedClocks, AMoveThatArrivesJustBeforeTheFlagCountsHoweverSlowItsCommit) {
    start();
    simulation->pass(10s - 1ms);
    x->submit(request::Move{});
    while (simulation->server().loops[0].run_one() || simulation->server().loops[1].run_one()) continue;
    simulation->pass(5s);
    EXPECT_EQ(o->last<message::Moved>().clock->left, (Readings{2001ms, 10s}));
    EXPECT_FALSE(look().result);
}

TEST_P(ServedClocks, TheGraceStartsAfreshWithEachAbsence) {
    start();
    o->ask<message::Game>(request::Abort{});
    game = start_game(*x, *o);
    o->hang_up();
    simulation->settle();
    EXPECT_EQ(x->last<message::Presence>().forfeit_in, 120s);
    simulation->pass(100s);
    EXPECT_EQ(look().players.o.forfeit_in, 20s);
    TestClient(*simulation).hello(o_token);
    simulation->settle();
    simulation->pass(120s - 1ms);
    EXPECT_EQ(look().players.o.forfeit_in, 1ms);
    simulation->pass(1ms);
    EXPECT_EQ(x->last<message::Game>().result, (Result{X, Reason::Abandoned}));
}

TEST_P(ServedClocks, AnOutageOfTheStoreChargesNobody) {
    start();
    simulation->pass(4s);
    simulation->server().faults.commits = test::Outcome::Refused;
    EXPECT_EQ(x->refusal_of(request::Move{}), ErrorCode::Unavailable);
    simulation->pass(1min);
    simulation->server().faults.commits = test::Outcome::Normal;
    simulation->settle();
    simulation->pass(1s);
    EXPECT_EQ(x->move("a1").clock->left, (Readings{11s, 10s}));
}

TEST_P(ServedClocks, AfterARestartAClockWaitsForItsPlayer) {
    start();
    simulation->pass(3s);
    x->move("a1");
    simulation->pass(8s);
    crash_all(5h);
    x.emplace(*simulation).hello(x_token);
    simulation->pass(120s - 1ms);
    EXPECT_EQ(look().players.o.forfeit_in, 1ms);
    o.emplace(*simulation).hello(o_token);
    EXPECT_EQ(o->last<message::Game>().clock->left, (Readings{9s, 10s}));
    simulation->pass(4s);
    EXPECT_EQ(o->move("a2").clock->left, (Readings{9s, 8s}));
}

TEST_P(ServedClocks, AfterARestartItWaitsNoLongerThanTheGrace) {
    start();
    crash_all(1min);
    o.emplace(*simulation).hello(o_token);
    simulation->pass(120s);
    EXPECT_EQ(o->last<message::Game>().result, (Result{O, Reason::Abandoned}));
    EXPECT_EQ(o->last<message::Game>().clock->left, (Readings{10s, 10s}));
}

}  // namespace
}  // namespace inarow::games::clock_test
