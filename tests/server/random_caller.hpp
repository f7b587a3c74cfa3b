// The clients of the seeded simulation, and what they know together.
#pragma once

#include <algorithm>
#include <map>
#include <ostream>
#include <random>

#include "protocol/words.hpp"
#include "tests/server/simulation.hpp"

namespace inarow::test::simulation_test {

/// As much of a game's state as every message about it shows.
struct Sight {
    std::string cells;
    std::optional<Reason> end;

    bool operator==(const Sight&) const = default;
    friend void PrintTo(const Sight& sight, std::ostream* out) {
        *out << sight.cells << ' ' << (sight.end ? word_for(*sight.end) : "in play");
    }
};

inline Sight sight_of(const games::Game& game) {
    return {game.position.cells(), game.ending ? std::optional(game.ending->reason) : std::nullopt};
}

struct World {
    explicit World(const Scenario& scenario) : random(scenario.seed), simulation(scenario) {}

    std::size_t pick(std::size_t count) { return random() % count; }

    /// Gives the state after each of the game's stored events.
    std::vector<Sight> stored_sights(GameId id) {
        std::vector<Sight> sights;
        const std::span log = simulation.stored_log(id);
        if (log.empty()) return {Sight{}};
        games::Game game = games::replay(id, log.first(1), {}, {}).value();
        sights.push_back(sight_of(game));
        for (const games::StampedEvent& event : log.subspan(1)) {
            EXPECT_TRUE(games::can_apply(game, event.event));
            games::apply(game, event, {});
            sights.push_back(sight_of(game));
        }
        return sights;
    }

    void note_told(GameId game, const Sight& sight) {
        if (!told.contains(game)) games.push_back(game);
        if (std::ranges::count(told[game], sight) > 0) return;
        EXPECT_GT(std::ranges::count(stored_sights(game), sight), 0) << "this was told before it was stored";
        told[game].push_back(sight);
    }

    std::mt19937 random;
    Simulation simulation;
    std::map<GameId, std::vector<Sight>> told;
    std::vector<GameId> games;  ///< The oldest comes first.
    std::vector<std::string> rooms{"den"};
    std::vector<std::string> tokens;
};

/// A client that asks at random, and checks all that it is told.
class Caller {
public:
    Caller(World& world, std::size_t server) : client(world.simulation, server, world.pick(2)), world_(world) {
        client.on_message = [this](const Message& message) {
            std::visit([this](const auto& content) { hear(content); }, message);
        };
    }

    void act() {
        if (client.may_send()) client.submit(request_.emplace(choose()));
    }

    void check_at_rest() {
        if (!client.is_open()) return;
        EXPECT_TRUE(client.may_send()) << "no reply, or no reading, after " << encode_request(*request_);
        for (const auto& [game, view] : following_) {
            SCOPED_TRACE("game " + to_string(game));
            EXPECT_EQ(view.sight, world_.stored_sights(game).back());
            if (!view.sight.end) check_presence(view);
        }
    }

    TestClient client;

private:
    struct View {
        Sight sight;
        Ply ply;
        BySide<message::Player> players;
        bool is_own = false;
        int size = 0;
        message::OpeningStep step;
    };

    void check_presence(const View& view) {
        for (const Side side : both_sides) {
            const message::Player& player = view.players[side];
            const SqlRows links =
                world_.simulation.sql().run("SELECT 1 FROM connections WHERE player = $1", {player.id});
            EXPECT_EQ(player.online, player.bot || !links.empty()) << word_for(side);
        }
    }

    template <class State>
    Sight look_at(const State& state) {
        Sight sight{state.board.cells, state.result ? std::optional(state.result->reason) : std::nullopt};
        world_.note_told(state.game, sight);
        return sight;
    }

    void hear(const message::Game& game) {
        EXPECT_NE(game.players.x.id, game.players.o.id);
        following_[game.game] = {look_at(game),   {static_cast<int>(game.moves.size())},
                                 game.players,    game.you.has_value(),
                                 game.rules.rows, game.step};
        if (game.you) current_ = game.game;
    }

    void hear(const message::Moved& moved) {
        ASSERT_TRUE(following_.contains(moved.game));
        View& view = following_[moved.game];
        view.sight = look_at(moved);
        view.step = moved.step;
        if (moved.players) view.players = *moved.players;
        EXPECT_EQ(moved.ply, std::exchange(view.ply, moved.ply).next()) << "a move was missed or told twice";
    }

    void hear(const message::Presence& presence) {
        ASSERT_TRUE(following_.contains(presence.game));
        following_[presence.game].players[presence.side].online = presence.online;
    }

    void hear(const message::Ok&) {
        const auto* unwatch = std::get_if<request::Unwatch>(&*request_);
        if (unwatch != nullptr && !following_[unwatch->game].is_own) following_.erase(unwatch->game);
    }

    /// Each of its games must then be told, or it would differ from the log.
    void hear(const message::Welcome& welcome) {
        world_.tokens.push_back(welcome.token);
        for (const GameId game : welcome.games) following_[game];
    }

    void hear(const message::Token& token) {
        world_.tokens.push_back(token.token);
        issued_ = token.token_id;
    }

    void hear(const message::Waiting& waiting) {
        if (waiting.seats) world_.rooms.insert(world_.rooms.end(), {"den", waiting.seats->x, waiting.seats->o});
    }

    void hear(const message::Invitation& invitation) {
        if (invitation.state == InvitationState::Open) world_.rooms.push_back(invitation.room);
    }

    void hear(const message::Offer& offer) {
        offer_ = offer;
        is_offered_ = offer.state == OfferState::Open;
    }

    void hear(const auto&) {}

    template <class Item>
    Item recent(const std::vector<Item>& items) {
        return items.empty() ? Item{} : items[items.size() - 1 - world_.pick(std::min<std::size_t>(items.size(), 6))];
    }

    Request choose_action(const View& view) {
        const auto any_cell = [&] {
            return Cell{static_cast<int>(world_.pick(view.size)), static_cast<int>(world_.pick(view.size))};
        };
        const auto options = view.step.options.value_or(std::vector<OpeningOption>{});
        if (!options.empty() && world_.pick(2) == 0) {
            if (const OpeningOption option = recent(options); option != OpeningOption::Propose)
                return request::Choose{current_, option};
            std::vector<Cell> cells(10);
            std::ranges::generate(cells, any_cell);
            return request::Propose{current_, cells};
        }
        return request::Move{current_, view.step.allowed ? recent(*view.step.allowed) : any_cell()};
    }

    Request choose_for_player() {
        const std::size_t roll = world_.pick(8);
        if (roll < 3) return request::NewToken{"bot"};
        if (roll < 5) return request::Rename{roll == 3 ? "Ann" : "Bo"};
        return roll < 7 ? Request(request::Revoke{issued_}) : request::EraseMe{};
    }

    Request choose_for_lobby(const Settings& settings) {
        const std::size_t roll = world_.pick(5);
        if (roll < 3) return request::Invite{.settings = settings, .is_public = roll == 0};
        return roll == 3 ? Request(request::Withdraw{recent(world_.rooms)}) : request::Lobby{world_.pick(2) == 0};
    }

    Request choose() {
        if (!request_ && world_.pick(4) > 0) {
            if (world_.pick(2) == 0 || world_.tokens.empty()) return request::Hello{};
            return request::Hello{.token = recent(world_.tokens), .shared = world_.pick(2) == 0};
        }
        if (is_offered_ && world_.pick(2) == 0) {
            is_offered_ = false;
            if (world_.pick(3) == 0) return request::Decline{offer_.game, offer_.what};
            return request::Accept{offer_.game, offer_.what};
        }
        const bool is_playing = current_ && !following_.at(*current_).sight.end;
        if (current_ && !is_playing && world_.pick(4) == 0) return request::Offer{current_, OfferKind::Rematch};
        Settings settings;
        if (const std::size_t kind = world_.pick(8); kind < 2) {
            settings.rules = default_rules(kind == 0 ? Variant::Standard : Variant::Renju);
            settings.opening_rule = kind == 0 ? OpeningRule::Swap2 : OpeningRule::Taraguchi10;
        }
        if (world_.pick(3) == 0) settings.clock = TimeControl{30s, 1s};
        switch (world_.pick(is_playing ? 50 : current_ ? 21 : 12)) {
            case 0:
            case 1:
                return request::Play{settings, static_cast<Opponent>(world_.pick(3))};
            case 2:
                return request::Play{settings, Opponent::Friend, "den"};
            case 3:
                return request::Host{settings};
            case 4:
            case 5:
                return request::Join{.room = recent(world_.rooms), .opening_rules = true};
            case 6:
                return choose_for_lobby(settings);
            case 7:
                return request::Cancel{};
            case 8:
                return request::Watch{recent(world_.games)};
            case 9:
                return request::Unwatch{recent(world_.games)};
            case 10:
                return world_.pick(2) == 0 ? Request(request::List{}) : request::History{};
            case 11:
                return choose_for_player();
            case 12:
                return world_.pick(2) == 0 ? Request(request::Resign{current_}) : request::Abort{current_};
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
                return choose_action(following_.at(*current_));
        }
    }

    World& world_;
    std::optional<Request> request_;
    std::map<GameId, View> following_;
    std::optional<GameId> current_;
    message::Offer offer_;
    bool is_offered_ = false;
    TokenId issued_{};
};

}  // namespace inarow::test::simulation_test
