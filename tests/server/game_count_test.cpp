// A quick client asks for its next game the moment it hears of the last, so the counts must be right by then.
#include <gtest/gtest.h>

#include "tests/server/simulated_server.hpp"

namespace inarow::test {
namespace {

/// Notes the counts as they stand while it is sent a message.
class Counter final : public Channel {
public:
    explicit Counter(SimulatedServer& server)
        : server_(server), client_(server.connect(server.service->worker(Lane{0}), *this)) {}

    void ask(const Request& request) {
        client_.request(encode_request(request, std::nullopt));
        server_.settle();
    }

    void read_next() override {}
    void close(CloseCode, std::string_view) override {}

    void send(std::string_view text, Urgency) override {
        const Message message = decode_message(text).value().content;
        if (const auto* welcome = std::get_if<message::Welcome>(&message)) token = welcome->token;
        if (const auto* state = std::get_if<message::Game>(&message)) game = state->game;
        had_room = server_.admission.has_room(server_.address, Admission::Holding::Game, {});
        games_in_play = server_.service->total(&Worker::Figures::games);
    }

    std::string token;
    GameId game{};
    bool had_room = true;
    std::int64_t games_in_play = 0;

private:
    SimulatedServer& server_;
    Client& client_;
};

constexpr Limits eight_games_an_address{.requests_per_second = 0, .sockets_per_address = 2};

TEST(GameCounts, AreRightWhenAPlayerHearsOfAStartOrAnEnd) {
    SimulatedServer server(eight_games_an_address);
    Counter player(server);
    for (int count = 0; count < 7; ++count) player.ask(request::Play{Settings{}, Opponent::Bot});
    // Game ids choose the thread, so several rounds meet both.
    for (int round = 0; round < 12; ++round) {
        player.ask(request::Play{Settings{}, Opponent::Bot});
        EXPECT_FALSE(player.had_room);
        EXPECT_EQ(player.games_in_play, 8);
        player.ask(request::Resign{player.game});
        EXPECT_TRUE(player.had_room);
        EXPECT_EQ(player.games_in_play, 7);
    }
}

TEST(GameCounts, TwoPlayersOfOneAddressCountTheirGameOnce) {
    SimulatedServer server(eight_games_an_address);
    Counter first(server);
    Counter second(server);
    for (int count = 1; count <= 8; ++count) {
        first.ask(request::Play{Settings{}, Opponent::Human});
        second.ask(request::Play{Settings{}, Opponent::Human});
        EXPECT_EQ(second.games_in_play, count);
        EXPECT_EQ(second.had_room, count < 8);
    }
}

TEST(GameCounts, AreRightWhenAPlayerIsSentTheirGamesAfterARestart) {
    SimulatedServer server(eight_games_an_address);
    Counter before(server);
    before.ask(request::Hello{});
    for (int count = 0; count < 8; ++count) before.ask(request::Play{Settings{}, Opponent::Bot});
    server.restart();
    EXPECT_TRUE(server.admission.has_room(server.address, Admission::Holding::Game, {}));

    Counter after(server);
    after.ask(request::Hello{{}, before.token});
    EXPECT_FALSE(after.had_room);
}

}  // namespace
}  // namespace inarow::test
