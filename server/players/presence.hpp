// Where each player is connected. Every change takes the player's lock first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "protocol/messages.hpp"
#include "server/platform/cluster/lock_key.hpp"
#include "server/platform/link.hpp"
#include "server/players/profile.hpp"

namespace inarow {
class Transaction;
}  // namespace inarow

namespace inarow::players {

/// It guards the player's connections, profile, tokens, ratings and invitations, and which unfinished games they have.
inline LockKey lock_of(PlayerId player) {
    return lock_key("player", player);
}

/// All that other features need to know of a player, at one moment.
struct Presence {
    PlayerId player{};
    /// It grows with each change, so that a snapshot which arrives late can be dropped.
    std::int64_t version = 0;
    Profile profile;
    boost::container::small_vector<Link, 1> links;
    /// While there is no link, when the last one ended.
    WallTime away_since;
    /// The last link went down with its server, which is not the player's fault.
    bool is_lost = false;

    [[nodiscard]] bool is_online() const { return !links.empty(); }
    [[nodiscard]] bool has_link(const Link& link) const { return std::ranges::find(links, link) != links.end(); }
    [[nodiscard]] bool is_on(ServerId server) const {
        return std::ranges::find(links, server, &Link::server) != links.end();
    }

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Presence::player}, Tag{2, &Presence::version}, Tag{3, &Presence::profile},
                          Tag{4, &Presence::links}, Tag{5, &Presence::away_since}, Tag{6, &Presence::is_lost});
    }
};

/// A player of whom nothing is known counts as lost, as everyone is after a restart on SQLite.
Presence read_presence(Transaction& transaction, PlayerId player);

bool is_connected(Transaction& transaction, PlayerId player, const Link& link);
/// `token` is the one that it signed in with.
void add_connection(Transaction& transaction, PlayerId player, const Link& link, std::optional<TokenId> token = {},
                    bool is_shared = false);
/// Gives false if it was not there.
bool remove_connection(Transaction& transaction, PlayerId player, const Link& link);

struct ConnectionRow {
    Link link;
    std::optional<TokenId> token;
    bool is_shared = false;
};

/// Gives the oldest first.
std::vector<ConnectionRow> read_connections(Transaction& transaction, PlayerId player);

/// Sends the message to all of the player's connections, on any server, after the commit. The caller holds their lock.
void tell(Transaction& transaction, PlayerId player, const Message& message, std::optional<Link> except = {});

/// The mail that tell() sends.
struct Told {
    static constexpr std::string_view kind = "told";
    ConnectionId connection{};
    std::string text;
    /// The message says that the player has a handle.
    bool is_account = false;

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Told::connection}, Tag{2, &Told::text}, Tag{3, &Told::is_account});
    }
};

enum class Change : std::uint8_t {
    Arrival,
    Departure,
    Loss,  ///< A connection went down with its server.
    Profile,
};

/// Follows any change to a player's connections or profile.
Presence raise_version(Transaction& transaction, PlayerId player, Change change);

/// Deletes a portion of what is known of those who left before `moment`, and gives true if there is more.
bool forget_absences(Transaction& transaction, WallTime moment);

}  // namespace inarow::players
