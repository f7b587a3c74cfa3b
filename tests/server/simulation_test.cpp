// Random requests, disconnections, jumps of time, failed statements and commits, lost hints and crashes, with the
// threads and the servers interleaved by a seed. INAROW_SIMULATIONS=N runs seeds 1 to N, and M-N those from M.
#include <iostream>

#include "tests/server/random_caller.hpp"

namespace inarow::test::simulation_test {
namespace {

class Trial {
public:
    explicit Trial(const Scenario& scenario) : world_(scenario), simulation_(world_.simulation) {}

    void step() {
        auto& caller = callers_[world_.pick(callers_.size())];
        const std::size_t index = world_.pick(simulation_.servers.size());
        SimulatedServer& server = simulation_.server(index);
        const std::size_t roll = world_.pick(4000);
        if (roll < 1100) {
            (caller ? *caller : caller.emplace(world_, index)).act();
        } else if (roll < 3000) {
            server.loops[world_.pick(2)].run_one();
        } else if (roll < 3300) {
            server.hear_hint();
        } else if (roll < 3780) {
            server.loops[world_.pick(2)].end_turn();
            server.step_store();
        } else if (roll < 3880) {
            server.faults.commits = Outcome::Normal;
            if (caller && !caller->client.is_open()) caller.reset();
            if (server.is_expelled) simulation_.crash(index);
        } else if (roll < 3910) {
            caller.reset();
        } else if (roll < 3960) {
            simulation_.elapsed += Millis(world_.pick(roll < 3956 ? 3000 : 200'000));
        } else if (roll < 3968) {
            check_at_rest();
        } else {
            break_something(index);
        }
    }

    /// Counts the events of each kind that the trial has led to.
    void finish(std::map<std::size_t, int>& kinds) {
        check_at_rest();
        for (auto& caller : callers_) caller.reset();
        simulation_.settle();
        simulation_.pass(simulation_.scenario.config.games.time_limits.grace);
        check_at_rest();
        for (const auto& server : simulation_.servers) {
            for (const char* gauge : {"inarow_games_active", "inarow_players_waiting", "inarow_connections"}) {
                EXPECT_EQ(server->metric(gauge), 0) << gauge;
            }
        }
        std::vector<std::string> leftovers{"games WHERE finished_us IS NULL", "waits", "connections", "rematch_offers"};
        if (simulation_.scenario.dialect == Dialect::Postgres) leftovers.emplace_back("holders");
        for (const std::string& rows : leftovers) {
            EXPECT_EQ(simulation_.sql().run("SELECT 1 FROM " + rows).size(), 0U) << rows;
        }

        for (const auto& [game, told] : world_.told) {
            const std::vector<Sight> stored = world_.stored_sights(game);
            for (const Sight& sight : told) EXPECT_GT(std::ranges::count(stored, sight), 0) << "this was told and lost";
            for (const games::StampedEvent& entry : simulation_.stored_log(game)) ++kinds[entry.event.index()];
        }
    }

private:
    void break_something(std::size_t index) {
        SimulatedServer& server = simulation_.server(index);
        const ServerId id = server.database->here();
        const std::size_t roll = world_.pick(32);
        if (roll < 10) {
            server.faults.commits = static_cast<Outcome>(1 + world_.pick(3));
            if (server.database->cluster() != nullptr)
                server.faults.after_outage = static_cast<Continuity>(world_.pick(3));
        } else if (roll < 18) {
            server.faults.before_statement = [left = world_.pick(20), is_outage = roll < 12](auto...) mutable {
                if (left-- != 0) return;
                if (is_outage) throw Outage("the line is cut");
                throw StoreFailure("a lock has timed out");
            };
        } else if (roll < 24) {
            simulation_.cluster.hints[id].clear();
        } else if (roll < 29) {
            simulation_.declare_deaths();
        } else if (roll < 31) {
            simulation_.crash(index, Millis(world_.pick(2) * world_.pick(200'000)));
        } else if (server.database->cluster() != nullptr) {
            // It was frozen for so long that the others have given it up, and it has yet to find that out.
            simulation_.cluster.unreachable.insert(id);
            simulation_.declare_deaths();
        }
    }

    void check_at_rest() {
        for (std::size_t index = 0; index < simulation_.servers.size(); ++index) {
            SimulatedServer& server = simulation_.server(index);
            server.faults = {};
            if (simulation_.cluster.unreachable.contains(server.database->here())) simulation_.crash(index);
        }
        simulation_.declare_deaths();
        simulation_.settle();
        // By then every server has polled for what hints it missed, and has tried again whatever failed.
        simulation_.pass(2s);
        for (auto& caller : callers_) {
            if (caller) caller->check_at_rest();
        }
        check_hosts();
    }

    /// Every unfinished game must be in some server's memory, or nobody would keep its deadlines.
    void check_hosts() {
        const auto count = [&](const char* rows) { return std::ssize(simulation_.sql().run(rows)); };
        std::int64_t in_memory = 0;
        for (const auto& server : simulation_.servers) in_memory += server->metric("inarow_games_active");
        if (simulation_.scenario.dialect == Dialect::Sqlite) {
            EXPECT_EQ(in_memory, count("SELECT 1 FROM games WHERE finished_us IS NULL"));
            return;
        }
        EXPECT_EQ(in_memory, count("SELECT 1 FROM holders"));
        EXPECT_EQ(count("SELECT 1 FROM games WHERE finished_us IS NULL AND id NOT IN (SELECT game FROM holders)"), 0);
    }

    World world_;
    Simulation& simulation_;
    std::array<std::optional<Caller>, 6> callers_;
};

using Simulated = StoreTest;
ON_BOTH_STORES(Simulated);

TEST_P(Simulated, NothingIsToldUnstoredOrLostAndEveryViewAgreesWithTheLog) {
    const char* wanted = std::getenv("INAROW_SIMULATIONS");
    const std::string seeds = wanted == nullptr ? "4" : wanted;
    const std::size_t dash = seeds.find('-');
    std::map<std::size_t, int> kinds;
    for (auto seed = dash == std::string::npos ? 1 : std::stoul(seeds);
         seed <= std::stoul(seeds.substr(dash + 1)) && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Trial trial({.dialect = GetParam(),
                     .servers = GetParam() == Dialect::Sqlite ? 1U : 2U,
                     .seed = static_cast<unsigned>(seed)});
        EXPECT_NO_THROW({
            for (int step = 0; step < 8000 && !HasFailure(); ++step) trial.step();
            trial.finish(kinds);
        });
    }
    std::cout << "events by kind: " << testing::PrintToString(kinds) << '\n';
    if (dash != std::string::npos || HasFailure()) return;
    // The other kinds are too rare to count on in a few seeds.
    using namespace games::event;
    for (const games::Event& event :
         std::vector<games::Event>{Moved{}, Ended{}, Offered{}, Rematched{}, Interrupted{}, Chose{}}) {
        EXPECT_GT(kinds[event.index()], 0) << "no event of kind " << event.index() << " came up";
    }
}

}  // namespace
}  // namespace inarow::test::simulation_test
