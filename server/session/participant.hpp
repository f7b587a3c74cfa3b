// Who plays, and where they are connected.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/messages.hpp"

namespace inarow {

/// One run of one server. Servers on PostgreSQL count up from 1; a server on SQLite is alone, and always 0.
enum class ServerId : std::int64_t {};

/// Unique within a server's run.
enum class ConnectionId : std::int64_t {};

/// Raised by each `hello`, so that a player's newest connection wins.
enum class Epoch : std::int64_t {};

struct Link {
    ServerId server{};
    ConnectionId connection{};
    Epoch epoch{};

    bool operator==(const Link&) const = default;
};

using Links = BySide<std::optional<Link>>;

struct Player {
    PlayerId id{};
    std::string name;
    std::optional<Level> bot;
    bool can_return = false;  ///< They hold a token.

    bool operator==(const Player&) const = default;
};

/// The servers alive at one moment. Death is final, and a server newer than the roster counts as alive.
struct Roster {
    std::vector<ServerId> alive;
    ServerId newest{-1};

    [[nodiscard]] bool is_dead(ServerId server) const {
        return server <= newest && std::ranges::find(alive, server) == alive.end();
    }
};

}  // namespace inarow
