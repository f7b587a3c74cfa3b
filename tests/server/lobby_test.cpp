// What the passing of time does to invitations and queues. On PostgreSQL the clients are spread over two servers.
#include "server/players/tables.hpp"
#include "tests/server/simulation.hpp"

namespace inarow::test::lobby_test {
namespace {

class Seeking : public StoreTest {
protected:
    Simulation& start() {
        return simulation_.emplace(
            Scenario{.dialect = GetParam(), .servers = GetParam() == Dialect::Sqlite ? 1U : 2U, .limits = {}});
    }

    TestClient& connect(const std::string& address = "192.0.2.1") {
        const std::size_t number = clients_.size();
        return clients_.emplace_back(*simulation_, number % simulation_->servers.size(), number / 2 % 2, address);
    }

    TestClient& person() {
        TestClient& client = connect();
        client.hello();
        return client;
    }

    /// Hashing a password needs a thread, so the handle goes straight into the store.
    TestClient& account(const std::string& handle) {
        TestClient& client = person();
        players::write_profile(simulation_->sql(), client.last<message::Welcome>().player.id, {handle, handle});
        return client;
    }

private:
    std::optional<Simulation> simulation_;
    std::deque<TestClient> clients_;
};
ON_BOTH_STORES(Seeking);

std::string invite(TestClient& maker, bool is_public = false) {
    return maker.ask<message::Invitation>(request::Invite{.is_public = is_public}).room;
}

bool still_waits(const TestClient& client) {
    return std::holds_alternative<message::Waiting>(client.heard.back());
}

TEST_P(Seeking, AnInvitationExpiresAfterADayAndItsPeopleAreTold) {
    Simulation& simulation = start();
    TestClient& ann = person();
    TestClient& bo = person();
    TestClient& guest = connect();
    const std::string room = invite(ann, true);
    const std::string unattended = invite(bo);
    bo.hang_up();
    simulation.settle();
    guest.ask<message::Waiting>(request::Join{unattended});
    TestClient& follower = connect();
    follower.ask<message::Lobby>(request::Lobby{true});

    simulation.pass(24h - 1s);
    EXPECT_EQ(ann.last<message::Invitation>().state, InvitationState::Open);
    EXPECT_EQ(follower.last<message::Lobby>().invitations.size(), 1U);
    EXPECT_TRUE(still_waits(guest));
    simulation.pass(1s);
    EXPECT_EQ(ann.last<message::Invitation>().state, InvitationState::Expired);
    EXPECT_EQ(guest.last<message::Error>().code, ErrorCode::NoSuchRoom);
    EXPECT_EQ(guest.refusal_of(request::Join{room}), ErrorCode::NoSuchRoom);
    simulation.pass(1s);
    EXPECT_TRUE(follower.last<message::Lobby>().invitations.empty());
}

TEST_P(Seeking, AClosedInvitationIsKeptForAWeekAndAStartedOneWithItsGame) {
    Simulation& simulation = start();
    TestClient& ann = person();
    const std::string withdrawn = invite(ann);
    const std::string started = invite(ann);
    ann.ask<message::Invitation>(request::Withdraw{withdrawn});
    const GameId game = person().ask<message::Game>(request::Join{started}).game;

    simulation.pass(7 * 24h - 1min);
    EXPECT_EQ(ann.ask<message::Invitation>(request::Invitation{withdrawn}).state, InvitationState::Withdrawn);
    simulation.pass(1min);
    EXPECT_EQ(ann.refusal_of(request::Invitation{withdrawn}), ErrorCode::NoSuchRoom);
    simulation.pass(8 * 24h);
    EXPECT_EQ(ann.ask<message::Invitation>(request::Invitation{started}).game, game);
    simulation.sql().run("DELETE FROM games");
    simulation.pass(8 * 24h);
    EXPECT_EQ(ann.refusal_of(request::Invitation{started}), ErrorCode::NoSuchRoom);
}

TEST_P(Seeking, TheMakerOfAnInvitationIsNotForgotten) {
    Simulation& simulation = start();
    TestClient& maker = person();
    TestClient& idler = person();
    simulation.pass(23h);
    const std::string room = invite(maker);
    maker.hang_up();
    idler.hang_up();
    simulation.settle();
    simulation.pass(2h);
    EXPECT_EQ(connect().refusal_of(request::Hello{.token = idler.last<message::Welcome>().token}), ErrorCode::BadToken);
    TestClient& again = connect();
    again.hello(maker.last<message::Welcome>().token);
    EXPECT_EQ(again.last<message::Invitation>().room, room);
}

TEST_P(Seeking, AnAddressThatIsHeldBackPlaysItselfAtOnceAndOthersInTime) {
    Simulation& simulation = start();
    const request::Play play{.settings = Settings{}, .opponent = Opponent::Human};
    for (int outsider = 1; outsider <= 5; ++outsider) {
        connect("school").ask<message::Waiting>(play);
        connect(std::to_string(outsider)).ask<message::Game>(play);
    }
    connect("school").ask<message::Waiting>(play);
    connect("school").ask<message::Game>(play);

    TestClient& outsider = connect("6");
    TestClient& pupil = connect("school");
    outsider.ask<message::Waiting>(play);
    pupil.ask<message::Waiting>(play);
    simulation.pass(9s);
    EXPECT_TRUE(still_waits(pupil));
    simulation.pass(1s);
    EXPECT_EQ(pupil.last<message::Game>().game, outsider.last<message::Game>().game);
}

TEST_P(Seeking, FarRatingsMeetOnceTheirWindowHasGrown) {
    Simulation& simulation = start();
    const request::Play play{.settings = Settings{.clock = TimeControl{10min}, .rated = true}};
    TestClient& winner = account("winner");
    TestClient& loser = account("loser");
    winner.ask<message::Waiting>(play);
    loser.ask<message::Game>(play);
    winner.move("a1");
    loser.move("b1");
    loser.ask<message::Game>(request::Resign{});

    // They are now 324 points apart.
    loser.ask<message::Waiting>(play);
    simulation.pass(1s);
    winner.ask<message::Waiting>(play);
    simulation.pass(3s);
    EXPECT_TRUE(still_waits(winner));
    simulation.pass(1s);
    ASSERT_FALSE(still_waits(winner));
    EXPECT_EQ(winner.last<message::Game>().game, loser.last<message::Game>().game);
    EXPECT_EQ(loser.last<message::Game>().you, Side::X);
}

}  // namespace
}  // namespace inarow::test::lobby_test
