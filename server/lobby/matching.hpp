// Who may meet whom. These functions are pure, and a job in the store runs them under its lock.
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

    bool operator==(const Place&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Place::key}); }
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
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Wait::role}, Tag{2, &Wait::place}, Tag{3, &Wait::who}, Tag{4, &Wait::settings},
                          Tag{5, &Wait::side}, Tag{6, &Wait::across});
    }
};

struct Ask {
    enum class Kind : std::uint8_t { Queue, NewRoom, NamedRoom, Join };

    Kind kind{};
    Place place;
    Visitor who;
    std::optional<Settings> settings;  ///< Without any, the asker takes those of whoever waits there.
    std::optional<Side> side;
};

/// A game ends every wait at the place, and across its table.
using Meeting = std::variant<message::Error, Wait, games::GameSpec>;

/// The asker has no wait. `here` holds those at the place asked for, and `across` those across its table.
Meeting meet(const Ask& ask, std::span<const Wait> here, std::span<const Wait> across);

games::GameSpec against_bot(const Visitor& person, Side side, const Settings& settings, const games::Participant& bot);

/// The answer when a made-up room code turns out to be in use.
message::Error code_in_use();

}  // namespace inarow::lobby
