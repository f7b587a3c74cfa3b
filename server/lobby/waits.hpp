// The stored waits, and the rooms that are made of them. Each function is one step of a job in the store.
#pragma once

#include "server/lobby/matching.hpp"
#include "server/platform/db/schema.hpp"
#include "server/platform/topics/topics.hpp"

namespace inarow::lobby {

/// The public queues and invitations.
inline constexpr topics::Topic lobby_topic{"lobby"};

Tables wait_tables();

/// A wait is over without a game.
struct WaitEnded {
    static constexpr std::string_view kind = "wait ended";
    enum class Cause : std::uint8_t { HostLeft, Outage, InvitationClosed, MakerBusy };

    ConnectionId connection{};
    Cause cause{};

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &WaitEnded::connection}, Tag{2, &WaitEnded::cause});
    }
};

message::Error explain(WaitEnded::Cause cause);

/// A game has been created, and its start is the reply.
struct Seated {};

using Seating = std::variant<message::Error, Wait, Seated>;

inline constexpr std::size_t most_waits_read = 64;

/// Takes the place's lock. The oldest comes first. In a queue, though, an address's further waits come after
/// everybody's first, so that no address can push the others out of those that are read.
std::vector<Wait> waits_at(Transaction& transaction, const Place& place);
/// The caller has read the place.
void add_wait(Transaction& transaction, const Wait& wait);
/// Ends every wait in a room, and tells those who waited.
void empty_room(Transaction& transaction, const Place& room, WaitEnded::Cause cause);
/// Gives false if the connection has no wait.
bool cancel_wait(Transaction& transaction, const Link& link);
/// Ends those of this server, and does not tell their connections.
void cancel_all_waits(Transaction& transaction);

/// Creates the game, and ends the waits of those who asked for it.
GameId start_game(Transaction& transaction, games::Repository& games, const games::GameSpec& spec);
/// Refuses a guest a rated game.
std::optional<message::Error> check_account(Transaction& transaction, PlayerId player, const Settings& settings);

Seating enter_room(Transaction& transaction, games::Repository& games, const Ask& ask);
Seating open_table(Transaction& transaction, const Visitor& host, const Settings& settings, const BySide<Place>& seats);

/// The queues that somebody waits in, in the order of waits_at().
std::vector<message::Queue> list_queues(Transaction& transaction);

}  // namespace inarow::lobby
