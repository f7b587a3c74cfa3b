#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clients/connection/client.hpp"

namespace inarow::load {

using connection::Duration;
using connection::Instant;
using connection::now;

/// Describes the load. `inarow-load --help` explains each field.
struct Plan {
    std::vector<connection::ServerAddress> servers;
    std::string ca_file;
    bool same_server = false;
    int games = 100;
    Duration duration = std::chrono::seconds(10);
    double rate = 0;
    Rules rules;
    std::optional<Level> bot;
    int watchers = 0;
    int stalled_watchers = 0;
    double churn = 0;
    int connect_rate = 2000;
    Duration patience = std::chrono::seconds(30);
    std::uint64_t seed = 0;

    [[nodiscard]] int players_per_game() const { return bot ? 1 : 2; }
    [[nodiscard]] int connections() const { return games * players_per_game() + watchers + stalled_watchers; }

    /// Starts with the given server, counted round the list, and falls back on the others.
    [[nodiscard]] connection::ClientOptions connection_to(std::size_t server) const {
        connection::ClientOptions options{.ca_file = ca_file, .retry_for = patience};
        for (std::size_t step = 0; step < servers.size(); ++step) {
            options.servers.push_back(servers[(server + step) % servers.size()]);
        }
        return options;
    }
};

}  // namespace inarow::load
