// Who may ask for the engine's help, and how much of it.
#pragma once

#include <optional>
#include <string>

#include "server/platform/db/reader.hpp"
#include "server/platform/router/connection.hpp"

namespace inarow::reviews {

/// The keys that the limits count by. Without a hello, a connection is a player of its own.
struct Asker {
    std::string player;
    std::string address;
};

/// Throws Refusal for a guest on a private server, and for a player with an unfinished rated or tournament game.
Async<Asker> admit_asker(Connection& connection, Reader& reader);

/// A rate for each player and one for each address.
class AskerRate {
public:
    AskerRate(const Limits& limits, Rate player, Rate address)
        : players_(limits.unless_lifted(player)), addresses_(limits.unless_lifted(address)) {}

    /// Throws Refusal if either is spent. `what` follows "too many".
    void require(const Asker& asker, Instant now, std::string_view what);
    void charge(const Asker& asker, Instant now, double cost);

private:
    AddressRate players_;
    AddressRate addresses_;
};

}  // namespace inarow::reviews
