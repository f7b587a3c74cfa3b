// The stored waits. Each function is one step of a job in the store, and takes the lock.
#pragma once

#include "server/lobby/matching.hpp"
#include "server/platform/db/schema.hpp"

namespace inarow::lobby {

Tables tables();

/// A wait is over without a game.
struct WaitEnded {
    static constexpr std::string_view kind = "wait ended";
    enum class Cause : std::uint8_t { HostLeft, Outage };

    ConnectionId connection{};
    Cause cause{};

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &WaitEnded::connection}, Tag{2, &WaitEnded::cause});
    }
};

/// A game has been created, and its start is the reply.
struct Seated {};

using Seating = std::variant<message::Error, Wait, Seated>;

Seating seek(Transaction& transaction, games::Repository& games, const Ask& ask);
Seating open_table(Transaction& transaction, const Visitor& host, const Settings& settings, const BySide<Place>& seats);

/// Gives false if the connection has no wait.
bool cancel_wait(Transaction& transaction, const Link& link);
/// Ends those of this server, and does not tell their connections.
void cancel_all_waits(Transaction& transaction);

}  // namespace inarow::lobby
