// A quick client asks for its next game the moment it hears of the last, so the counts must be right by then.
#include "tests/server/simulation.hpp"

namespace inarow::test::game_count_test {
namespace {

Scenario eight_games_an_address() {
    return {.limits = {.requests_per_second = 0, .sockets_per_address = 2}};
}

request::Play against_bot() {
    return {.settings = Settings{}, .opponent = Opponent::Bot};
}

TEST(GameCounts, AreRightWhenAPlayerHearsOfAStartOrAnEnd) {
    Simulation simulation(eight_games_an_address());
    TestClient player(simulation);
    TestClient neighbour(simulation, 0, 1);
    for (int count = 0; count < 7; ++count) player.ask<message::Game>(against_bot());

    std::int64_t in_play = 0;
    player.on_message = [&](const Message&) {
        in_play = simulation.server().metric("inarow_games_active");
        neighbour.submit(request::Join{"nowhere"});
    };
    // Game ids choose the loop, so several rounds meet both.
    for (int round = 0; round < 12; ++round) {
        const GameId game = player.ask<message::Game>(against_bot()).game;
        EXPECT_EQ(neighbour.last<message::Error>().code, ErrorCode::TooManyGames);
        EXPECT_EQ(in_play, 8);
        player.ask<message::Game>(request::Resign{game});
        EXPECT_EQ(neighbour.last<message::Error>().code, ErrorCode::NoSuchRoom);
        EXPECT_EQ(in_play, 7);
    }
}

TEST(GameCounts, TwoPlayersOfOneAddressCountTheirGameOnce) {
    Simulation simulation(eight_games_an_address());
    TestClient first(simulation);
    TestClient second(simulation, 0, 1);
    for (int count = 1; count <= 8; ++count) {
        start_game(first, second);
        EXPECT_EQ(simulation.server().metric("inarow_games_active"), count);
    }
    EXPECT_EQ(first.refusal_of(against_bot()), ErrorCode::TooManyGames);
    TestClient(simulation, 0, 0, "192.0.2.2").ask<message::Game>(against_bot());
}

TEST(GameCounts, AreRightWhenAPlayerIsSentTheirGamesAfterARestart) {
    Simulation simulation(eight_games_an_address());
    TestClient before(simulation);
    const std::string token = before.hello().token;
    for (int count = 0; count < 8; ++count) before.ask<message::Game>(against_bot());
    simulation.crash();
    TestClient after(simulation);
    EXPECT_EQ(after.refusal_of(request::Join{"nowhere"}), ErrorCode::NoSuchRoom);
    EXPECT_EQ(after.hello(token).games.size(), 8U);
    EXPECT_EQ(after.refusal_of(against_bot()), ErrorCode::TooManyGames);
}

}  // namespace
}  // namespace inarow::test::game_count_test
