// Who may meet whom. The store runs meet() inside one atomic step.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "protocol/messages.hpp"
#include "server/session/events.hpp"

namespace inarow {

struct Visitor {
    Player player;
    Link link;
    bool operator==(const Visitor&) const = default;
};

/// Where people wait: the public queue for some settings, or a room.
struct Place {
    std::string key;
    bool operator==(const Place&) const = default;
};

Place queue_for(const Settings& settings);
Place room_named(std::string_view name);

struct Wait {
    /// A hosted table is a Host at each of two rooms, and a Guest at one of them once somebody sits down.
    enum class Role : std::uint8_t { Stranger, Friend, Host, Guest };

    Role role{};
    Place place;
    Visitor who;
    Settings settings;
    std::optional<Side> side;
    Place across;  ///< A hosted table's other room.
    bool operator==(const Wait&) const = default;
};

struct Ask {
    enum class Kind : std::uint8_t { Queue, NewRoom, NamedRoom, Join };

    Kind kind{};
    Place place;
    Visitor who;
    std::optional<Settings> settings;  ///< None takes those of whoever waits there.
    std::optional<Side> side;
};

/// Ends every wait at the place, and across its table.
struct Match {
    event::Started start;
    std::optional<Link> referee;
};

using Meeting = std::variant<message::Error, Wait, Match>;

/// The asker has no wait. `here` holds those at the place asked for, and `across` those across its table.
Meeting meet(const Ask& ask, std::span<const Wait> here, std::span<const Wait> across);

event::Started against_bot(const Visitor& person, Side side, const Settings& settings, Player bot);

/// The answer when a made-up room code turns out to be in use.
message::Error code_in_use();

}  // namespace inarow
