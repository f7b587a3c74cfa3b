// Random requests, disconnects, time jumps, failed commits and crashes, with the threads interleaved by a seed.
#include <map>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "protocol/overloaded.hpp"
#include "server/log.hpp"
#include "server/service/game_host.hpp"
#include "server/store/stored_form.hpp"
#include "tests/server/simulated_server.hpp"

namespace inarow::test {
namespace {

using namespace std::chrono_literals;

struct World {
    explicit World(unsigned seed) : random(seed) {}

    int pick(std::size_t count) { return static_cast<int>(random() % count); }

    std::vector<StampedEvent> log_of(GameId game) const {
        std::vector<StampedEvent> log;
        for (const std::string& bytes : server.backend->stored_log(game)) log.push_back(stored::decode_event(bytes));
        return log;
    }

    /// Whether the stored log has ever led to that board and result.
    bool is_stored(GameId game, const message::Board& board, const std::optional<Result>& result) const {
        const auto log = log_of(game);
        for (std::size_t length = log.size(); length > 0; --length) {
            const auto session = replay(game, std::span(log).first(length), {}, {});
            if (session && session->position.cells() == board.cells && session->result == result) return true;
        }
        return false;
    }

    std::mt19937 random;
    SimulatedServer server;
    std::vector<GameId> games;  ///< All that anyone has heard of, oldest first.
    std::vector<std::string> rooms{"den"};
    std::vector<std::string> tokens;
};

/// A client that checks all it is told.
class Caller final : public Channel {
public:
    explicit Caller(World& world)
        : world_(world),
          worker_(world.server.service->worker(Lane(world.pick(2)))),
          client_(world.server.connect(worker_, *this)) {}

    void hang_up() { worker_.disconnect(client_); }
    [[nodiscard]] bool is_closed() const { return closed_; }
    [[nodiscard]] bool is_answered() const { return closed_ || (ready_ && !awaited_); }

    void act() {
        if (closed_ || !ready_) return;
        ASSERT_FALSE(awaited_) << "reading went on without a reply";
        ready_ = false;
        const Request request = choose();
        awaited_ = RequestId{std::to_string(++requests_)};
        client_.request(encode_request(request, awaited_));
    }

    void read_next() override { EXPECT_FALSE(std::exchange(ready_, true)); }
    void close(CloseCode, std::string_view) override { closed_ = true; }

    void send(std::string_view text, Urgency) override {
        SCOPED_TRACE(text);
        const auto decoded = decode_message(text);
        ASSERT_TRUE(decoded);
        if (decoded->id) {
            EXPECT_EQ(decoded->id, std::exchange(awaited_, std::nullopt));
        }
        std::visit(Overloaded{[this](const message::Game& game) { hear(game); },
                              [this](const message::Moved& moved) { hear(moved); },
                              [this](const message::Welcome& welcome) { world_.tokens.push_back(welcome.token); },
                              [this](const message::Offer& offer) { offer_ = offer; },
                              [this](const message::Waiting& waiting) {
                                  if (waiting.seats) world_.rooms = {"den", waiting.seats->x, waiting.seats->o};
                              },
                              [](const auto&) {}},
                   decoded->content);
    }

private:
    void hear(const message::Game& game) {
        EXPECT_TRUE(world_.is_stored(game.game, game.board, game.result));
        EXPECT_NE(game.players.x.id, game.players.o.id);
        if (std::ranges::count(world_.games, game.game) == 0) world_.games.push_back(game.game);
        plies_[game.game] = Ply{static_cast<int>(game.moves.size())};
        if (game.you) current_ = game.game;
    }

    void hear(const message::Moved& moved) {
        EXPECT_TRUE(world_.is_stored(moved.game, moved.board, moved.result));
        ASSERT_TRUE(plies_.contains(moved.game));
        EXPECT_EQ(moved.ply, std::exchange(plies_[moved.game], moved.ply).next()) << "a move was missed or told twice";
    }

    template <class Item>
    Item recent(const std::vector<Item>& items) {
        return items.empty() ? Item{} : items[items.size() - 1 - world_.pick(std::min<std::size_t>(items.size(), 6))];
    }

    Request choose() {
        if (requests_ == 0 && world_.pick(4) > 0) {
            return world_.pick(2) == 0 || world_.tokens.empty() ? request::Hello{}
                                                                : request::Hello{{}, recent(world_.tokens)};
        }
        Settings settings;
        if (world_.pick(3) == 0) settings.clock = TimeControl{30s, 1s};
        switch (world_.pick(current_ ? 60 : 12)) {
            case 0:
            case 1:
                return request::Play{settings, static_cast<Opponent>(world_.pick(3))};
            case 2:
                return request::Play{settings, Opponent::Friend, "den"};
            case 3:
                return request::Host{settings};
            case 4:
            case 5:
                return request::Join{recent(world_.rooms)};
            case 6:
            case 7:
                return request::Cancel{};
            case 8:
                return request::Watch{recent(world_.games)};
            case 9:
                return request::Unwatch{recent(world_.games)};
            case 10:
                return request::List{};
            case 11:
                return request::History{};
            case 12:
                return request::Resign{current_};
            case 13:
                return request::Say{current_, "hi"};
            case 14:
                return request::Decline{offer_.game, offer_.what};
            case 15:
            case 16:
                return request::Accept{offer_.game, offer_.what};
            case 17:
            case 18:
            case 19:
                return request::Offer{current_, static_cast<OfferKind>(world_.pick(3))};
            default:
                return request::Move{current_, {world_.pick(3), world_.pick(3)}};
        }
    }

    World& world_;
    Worker& worker_;
    Client& client_;
    int requests_ = 0;
    bool ready_ = true;
    bool closed_ = false;
    std::optional<RequestId> awaited_;
    std::map<GameId, Ply> plies_;
    std::optional<GameId> current_;
    message::Offer offer_;
};

/// A replay knows when events were decided, and a running server when they were stored.
Session timeless(Session session) {
    session.turn_began = session.seats.x.away_since = session.seats.o.away_since = {};
    return session;
}

void expect_live_state_to_equal_replay(World& world) {
    for (const GameId game : world.games) {
        const auto replayed = replay(game, world.log_of(game), {}, {});
        ASSERT_TRUE(replayed);
        const bool in_memory = world.server.service->worker_of(game).if_game(
            game, [&](GameHost& host) { EXPECT_EQ(timeless(*host.session()), timeless(*replayed)); });
        EXPECT_EQ(in_memory, !replayed->result) << "exactly the unfinished games are in memory";
    }
}

/// Gives the kinds of event that it led to.
std::set<std::size_t> simulate(unsigned seed) {
    World world(seed);
    SimulatedServer& server = world.server;
    std::array<std::optional<Caller>, 6> callers;
    const auto hang_up = [](std::optional<Caller>& caller) {
        if (caller) caller->hang_up();
        caller.reset();
    };
    const auto check_at_rest = [&] {
        server.fault = Fault::None;
        server.settle();
        for (const auto& caller : callers) EXPECT_TRUE(!caller || caller->is_answered());
        expect_live_state_to_equal_replay(world);
    };

    for (int step = 0; step < 8000 && !testing::Test::HasFailure(); ++step) {
        auto& caller = callers[world.pick(callers.size())];
        const int roll = world.pick(4000);
        if (roll < 1200) {
            (caller ? *caller : caller.emplace(world)).act();
        } else if (roll < 3300) {
            server.loops[world.pick(2)].turn();
        } else if (roll < 3800) {
            server.service->worker(Lane(world.pick(2))).end_turn();
            server.service->store().step();
        } else if (roll < 3900) {
            server.fault = Fault::None;
            if (caller && caller->is_closed()) hang_up(caller);
        } else if (roll < 3930) {
            hang_up(caller);
        } else if (roll < 3980) {
            server.elapsed += Millis(world.pick(roll < 3975 ? 3000 : 200'000));
        } else if (roll < 3992) {
            server.fault = static_cast<Fault>(1 + world.pick(3));
        } else if (roll < 3998) {
            check_at_rest();
        } else {
            for (auto& lost : callers) lost.reset();
            server.elapsed += 2h;
            server.restart();
        }
    }

    check_at_rest();
    for (auto& caller : callers) hang_up(caller);
    server.settle();
    server.elapsed += ServiceConfig{}.time_limits.grace;
    check_at_rest();
    EXPECT_EQ(server.service->total(&Worker::Figures::games), 0);
    EXPECT_EQ(server.service->total(&Worker::Figures::waiting), 0);
    EXPECT_TRUE(
        server.backend->sql()
            .run("SELECT 1 FROM games WHERE finished_us IS NULL UNION SELECT 2 FROM waits UNION SELECT 3 FROM presence")
            .empty());

    std::set<std::size_t> kinds;
    for (const GameId game : world.games) {
        for (const StampedEvent& entry : world.log_of(game)) kinds.insert(entry.event.index());
    }
    return kinds;
}

TEST(Simulation, NothingIsToldUnstoredAndReplayEqualsTheLiveState) {
    log::configure(log::Severity::Off, log::Format::Text);
    const char* wanted = std::getenv("INAROW_SIMULATIONS");
    std::set<std::size_t> kinds;
    for (unsigned seed = 1; seed <= (wanted == nullptr ? 6 : std::stoul(wanted)) && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        kinds.merge(simulate(seed));
    }
    EXPECT_EQ(kinds.size(), std::variant_size_v<Event>) << "the simulation should reach every kind of event";
}

}  // namespace
}  // namespace inarow::test
