// Who may meet whom in a room. These functions are pure, and a job in the store runs them under the room's lock.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "server/games/repository.hpp"
#include "server/players/players.hpp"

namespace inarow::lobby {

using players::Visitor;

/// Where people wait: the public queue for some settings, or a room.
struct Place {
    std::string key;

    /// It guards the waits here, and a room's invitation.
    [[nodiscard]] LockKey lock() const { return lock_key("place", key); }

    bool operator==(const Place&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Place::key}); }
};

Place queue_for(const Settings& settings);
Place room_named(std::string_view name);
std::string link_to_room(std::string_view site, std::string_view name);

/// What a queue chooses opponents by.
struct Ticket {
    std::string address;
    /// The connection has played an earlier game to its end.
    bool has_played_out = false;
    int rating = 0;  ///< It is zero unless the queue is rated.
    WallTime since;

    bool operator==(const Ticket&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Ticket::address}, Tag{2, &Ticket::has_played_out}, Tag{3, &Ticket::rating},
                          Tag{4, &Ticket::since});
    }
};

struct Wait {
    /// A hosted table is a Host at each of two rooms, and a Guest at one of them once somebody sits down.
    /// An Invitee has accepted an invitation whose maker is away.
    enum class Role : std::uint8_t { Stranger, Friend, Host, Guest, Invitee };

    Role role{};
    Place place;
    Visitor who;
    Settings settings;
    std::optional<Side> side;
    Place across;   ///< A hosted table's other room.
    Ticket ticket;  ///< Only a Stranger has one.

    bool operator==(const Wait&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Wait::role}, Tag{2, &Wait::place}, Tag{3, &Wait::who}, Tag{4, &Wait::settings},
                          Tag{5, &Wait::side}, Tag{6, &Wait::across}, Tag{7, &Wait::ticket});
    }
};

/// A request to enter a room.
struct Ask {
    enum class Kind : std::uint8_t { NewRoom, NamedRoom, Join };

    Kind kind{};
    std::string room;
    Visitor who;
    std::optional<Settings> settings;  ///< Without any, the asker takes those of whoever waits there.
    std::optional<Side> side;
    bool plays_opening_rules = false;
};

/// The game ends the wait of each of its requesters.
using Meeting = std::variant<message::Error, Wait, games::GameSpec>;

/// The asker has no wait. `here` holds those in the room asked for, oldest first, and `across` those across its table.
Meeting meet(const Ask& ask, std::span<const Wait> here, std::span<const Wait> across);

/// Says why the asker cannot have a game with these settings, against somebody who has taken that side.
std::optional<message::Error> find_mismatch(const Ask& ask, const Settings& settings, std::optional<Side> taken);

/// Seats somebody who has asked for the game.
void seat(games::GameSpec& spec, const Visitor& person, Side side);
games::GameSpec pair_up(const Wait& first, Side first_side, const Visitor& second);
games::GameSpec against_bot(const Visitor& person, Side side, const Settings& settings, const games::Participant& bot);

/// The answer when a made-up room code turns out to be in use.
message::Error code_in_use();

}  // namespace inarow::lobby
