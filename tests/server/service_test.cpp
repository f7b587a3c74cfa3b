// What clients see of the store's work. On PostgreSQL they are spread over two servers.
#include "tests/server/simulation.hpp"

namespace inarow::test::service_test {
namespace {

class Service : public StoreTest {
protected:
    Simulation& start(const ApplicationConfig& config = {}) {
        return simulation_.emplace(
            Scenario{.dialect = GetParam(), .servers = GetParam() == Dialect::Sqlite ? 1U : 2U, .config = config});
    }

    /// Each goes to the next server and loop in turn.
    TestClient& connect() {
        const std::size_t number = clients_.size();
        return clients_.emplace_back(*simulation_, number % simulation_->servers.size(), number / 2 % 2);
    }

    TestClient& person() {
        TestClient& client = connect();
        client.hello();
        return client;
    }

private:
    std::optional<Simulation> simulation_;
    std::deque<TestClient> clients_;
};
ON_BOTH_STORES(Service);

request::Play queue_up(Opponent opponent = Opponent::Human) {
    return {.settings = Settings{}, .opponent = opponent};
}

std::string token_of(const TestClient& client) {
    return client.last<message::Welcome>().token;
}

std::vector<GameId> listed(TestClient& client, const Request& request) {
    std::vector<GameId> ids;
    for (const auto& summary : client.ask<message::Games>(request).games) ids.push_back(summary.game);
    return ids;
}

TEST_P(Service, SigningInReplacesTheOlderConnectionAndItsWait) {
    Simulation& simulation = start();
    TestClient& ann = person();
    TestClient& again = connect();
    TestClient& bo = person();
    const GameId game = start_game(ann, bo);
    ann.ask<message::Waiting>(queue_up());

    const std::size_t heard = bo.heard.size();
    EXPECT_EQ(again.hello(token_of(ann)).games, std::vector{game});
    EXPECT_EQ(ann.closed_with, CloseCode::Replaced);
    again.ask<message::Waiting>(queue_up());
    ann.hang_up();
    simulation.settle();
    EXPECT_EQ(bo.heard.size(), heard) << "the old connection's end is not the new one's";
    EXPECT_EQ(person().ask<message::Game>(queue_up()).players.x.id, ann.last<message::Welcome>().player.id);
}

TEST_P(Service, AWaitEndsInOneWayOnly) {
    Simulation& simulation = start();
    TestClient& ann = person();
    ann.ask<message::Waiting>(queue_up(Opponent::Anyone));
    const GameId game = person().ask<message::Game>(queue_up()).game;
    simulation.pass(15s);
    EXPECT_EQ(ann.last<message::Game>().game, game);
    EXPECT_EQ(ann.refusal_of(request::Cancel{}), ErrorCode::NotWaiting);

    ann.ask<message::Waiting>(queue_up(Opponent::Anyone));
    simulation.pass(15s);
    EXPECT_EQ(ann.last<message::Game>().players.o.bot, Level::Random);

    TestClient& cy = person();
    cy.ask<message::Waiting>(queue_up());
    cy.hang_up();
    simulation.settle();
    ann.ask<message::Waiting>(queue_up());
    person().ask<message::Waiting>(request::Play{.settings = Settings{.clock = TimeControl{1s}}});
}

TEST_P(Service, ATableStartsWhenFullAndGoesWithItsHost) {
    start();
    TestClient& host = person();
    TestClient& ann = person();
    TestClient& bo = person();
    auto seats = host.ask<message::Waiting>(request::Host{}).seats.value();
    ann.ask<message::Waiting>(request::Join{seats.o});
    EXPECT_EQ(bo.refusal_of(request::Join{seats.o}), ErrorCode::NoSuchRoom);
    EXPECT_EQ(bo.ask<message::Game>(request::Join{seats.x}).you, Side::X);
    bo.move("b2");
    EXPECT_EQ(ann.last<message::Moved>().you, Side::O);
    EXPECT_EQ(host.last<message::Moved>().you, std::nullopt);

    seats = host.ask<message::Waiting>(request::Host{}).seats.value();
    ann.ask<message::Waiting>(request::Join{seats.x});
    host.ask<message::Ok>(request::Cancel{});
    EXPECT_EQ(ann.last<message::Error>().code, ErrorCode::NoSuchRoom);
    EXPECT_EQ(bo.refusal_of(request::Join{seats.o}), ErrorCode::NoSuchRoom);
}

TEST_P(Service, ARematchNeedsBothStillThere) {
    Simulation& simulation = start();
    TestClient& ann = person();
    TestClient& bo = person();
    start_game(ann, bo);
    ann.ask<message::Game>(request::Resign{});
    ann.ask<message::Ok>(request::Offer{.what = OfferKind::Rematch});
    ann.hang_up();
    simulation.settle();
    EXPECT_EQ(bo.last<message::Offer>().state, OfferState::Withdrawn);
    EXPECT_EQ(bo.refusal_of(request::Accept{.what = OfferKind::Rematch}), ErrorCode::NoSuchOffer);
    EXPECT_EQ(bo.refusal_of(request::Offer{.what = OfferKind::Rematch}), ErrorCode::CannotOffer);
}

TEST_P(Service, ListingsGoNewestFirstInPages) {
    Simulation& simulation = start();
    TestClient& ann = person();
    TestClient& bo = person();
    std::vector<GameId> games;
    for (int count = 0; count < 53; ++count) {
        games.push_back(count % 2 == 0 ? start_game(ann, bo) : start_game(bo, ann));
        simulation.pass(1ms);
    }
    EXPECT_EQ(listed(ann, request::List{}), std::vector(games.rbegin(), games.rbegin() + 50));

    for (const GameId game : std::vector(games.rbegin(), games.rend())) ann.ask<message::Game>(request::Resign{game});
    EXPECT_TRUE(listed(bo, request::List{}).empty());
    EXPECT_EQ(listed(ann, request::History{}), std::vector(games.begin(), games.begin() + 50));
    EXPECT_EQ(listed(bo, request::History{games[49]}), std::vector(games.begin() + 50, games.end()));
}

TEST_P(Service, PruningSparesWhatIsInPlayOrRecent) {
    Simulation& simulation = start({.games = {.time_limits = {.turn = 0ms}, .keep_finished = 48h}});
    TestClient& ann = person();
    TestClient& bo = person();
    TestClient& cy = person();
    TestClient& passer_by = person();
    TestClient& idler = person();
    const std::array games{start_game(ann, cy), start_game(ann, bo), start_game(ann, bo)};
    cy.ask<message::Game>(request::Resign{});
    cy.hang_up();
    passer_by.hang_up();
    simulation.pass(47h);
    ann.ask<message::Game>(request::Resign{games[1]});
    simulation.pass(2h);

    EXPECT_EQ(ann.refusal_of(request::Watch{games[0]}), ErrorCode::NoSuchGame);
    EXPECT_TRUE(ann.ask<message::Game>(request::Watch{games[1]}).result);
    EXPECT_FALSE(ann.ask<message::Game>(request::Watch{games[2]}).result);
    EXPECT_EQ(connect().refusal_of(request::Hello{.token = token_of(passer_by)}), ErrorCode::BadToken);
    connect().hello(token_of(idler));
    connect().hello(token_of(cy));
}

TEST_P(Service, AGameThatCannotBeStoredCostsNoOtherItsMoveOrItsTurn) {
    Simulation& simulation = start();
    TestClient& ann = person();
    TestClient& bo = person();
    TestClient& cy = person();
    const GameId doomed = start_game(ann, bo);
    const GameId sound = start_game(cy, bo);
    simulation.server().faults.before_statement = [](std::string_view statement, SqlArguments) {
        if (statement.starts_with("UPDATE games SET finished_us")) throw StoreFailure("the row is bad");
    };
    ann.submit(request::Resign{});
    cy.move("b2");
    EXPECT_EQ(ann.last<message::Error>().code, ErrorCode::Unavailable);
    EXPECT_EQ(simulation.stored_log(doomed).size(), 1U);
    EXPECT_EQ(simulation.stored_log(sound).size(), 2U) << "an outage would have added an interruption";

    simulation.server().faults = {};
    EXPECT_EQ(ann.ask<message::Game>(request::Resign{}).result, (Result{Side::O, Reason::Resign}));
}

using LateMail = StoreTest;
ON_POSTGRES(LateMail);

TEST_P(LateMail, OfAGamesStartDoesNotRewindAGameThatWasLoadedMeanwhile) {
    Simulation simulation({.dialect = GetParam(), .servers = 2});
    TestClient ann(simulation, 1);
    TestClient watcher(simulation, 1);
    TestClient bo(simulation, 0);
    ann.ask<message::Waiting>(request::Play{.opponent = Opponent::Friend, .room = "den", .side = Side::O});
    simulation.server(1).faults.before_statement = [](std::string_view statement, SqlArguments) {
        if (statement == "DELETE FROM mail") throw StoreFailure("a lock has timed out");
    };
    const GameId game = bo.ask<message::Game>(request::Join{"den"}).game;
    bo.move("b2");
    EXPECT_EQ(watcher.ask<message::Game>(request::Watch{game}).moves.size(), 1U);

    simulation.server(1).faults = {};
    simulation.pass(1s);
    EXPECT_EQ(watcher.heard.size(), 1U);
    EXPECT_EQ(ann.last<message::Game>().moves.size(), 1U);
    EXPECT_EQ(ann.move("a1").ply, Ply{2});
}

TEST_P(LateMail, OfAGamesStartStillLeavesItsServerHearingOfTheGame) {
    Simulation simulation({.dialect = GetParam(), .servers = 2});
    TestClient ann(simulation, 1);
    TestClient watcher(simulation, 1);
    TestClient bo(simulation, 0);
    ann.ask<message::Waiting>(request::Play{.opponent = Opponent::Friend, .room = "den", .side = Side::O});
    simulation.server(1).faults.commits = Outcome::Refused;
    const GameId game = bo.ask<message::Game>(request::Join{"den"}).game;
    // The host that is made for this request is let go at once, and its server's hold on the game with it.
    EXPECT_EQ(watcher.refusal_of(request::Watch{game}), ErrorCode::Unavailable);
    simulation.server(1).faults = {};
    simulation.settle();
    bo.move("b2");
    EXPECT_EQ(ann.last<message::Moved>().ply, Ply{1});
}

}  // namespace
}  // namespace inarow::test::service_test
