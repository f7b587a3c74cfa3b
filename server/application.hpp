// The wiring: the only place that knows every feature. It has no sockets, so a test can drive all of it by hand.
#pragma once

#include <memory>

#include "server/admin/admin.hpp"
#include "server/games/games.hpp"
#include "server/lobby/lobby.hpp"
#include "server/platform/db/schema.hpp"
#include "server/platform/net/server.hpp"
#include "server/players/accounts.hpp"
#include "server/players/devices.hpp"
#include "server/reviews/reviews.hpp"
#include "server/tournaments/tournaments.hpp"

namespace inarow {

struct ApplicationConfig {
    games::Config games;
    lobby::Config lobby;
    players::Config players;
    admin::Config admin;
};

/// Every feature's tables, and the way to them from an older format.
const Schema& full_schema();

class Application final : public net::Application {
public:
    /// `on_expelled` is called, from any thread, if the cluster gives this server up. Throws StoreFailure.
    Application(const ApplicationConfig& config, const Limits& limits, const EventLoops& loops,
                std::unique_ptr<Database> database, const WallClock& wall_clock, const Task& on_expelled);
    ~Application() override;

    Router& router() override { return router_; }
    const HttpRouter& routes() override { return routes_; }
    void start() override;
    void stop() override;

    /// Does one step of the work of the threads that start() would have started.
    void step(Instant now);

private:
    void add_monitoring();

    Metrics metrics_;
    std::atomic<std::int64_t> store_bytes_ = 0;
    HttpRouter routes_;
    Store store_;
    Reader reader_;
    Router router_;
    players::Passwords passwords_;
    players::Players players_;
    players::Devices devices_;
    players::Accounts accounts_;
    games::Games games_;
    lobby::Lobby lobby_;
    reviews::Reviews reviews_;
    tournaments::Tournaments tournaments_;
    admin::Admin admin_;
};

}  // namespace inarow
