// People, clocks and offers belong to seats, and stones to sides. Which side a seat holds is part of a game's state.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/openings/state.hpp"
#include "protocol/terms.hpp"
#include "server/platform/db/record.hpp"

namespace inarow::games {

/// The first seat makes the first move.
using Seat = SeatId;

inline constexpr std::array both_seats{Seat::First, Seat::Second};

/// The seat that holds this side when a game starts.
constexpr Seat starting_seat(Side side) {
    return side == Side::X ? Seat::First : Seat::Second;
}

template <class T>
struct BySeat {
    T first{};
    T second{};

    constexpr T& operator[](Seat seat) { return seat == Seat::First ? first : second; }
    constexpr const T& operator[](Seat seat) const { return seat == Seat::First ? first : second; }
    bool operator==(const BySeat&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &BySeat::first}, Tag{2, &BySeat::second}); }
};

/// Which side each seat holds.
struct Colours {
    Side of_first = Side::X;

    [[nodiscard]] constexpr Side side_of(Seat seat) const { return seat == Seat::First ? of_first : other(of_first); }
    [[nodiscard]] constexpr Seat seat_of(Side side) const { return side == of_first ? Seat::First : Seat::Second; }
    bool operator==(const Colours&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Colours::of_first}); }
};

/// Who sits in a seat. Their name and their connections belong to the player, and are looked up by the id.
struct Participant {
    PlayerId id{};
    std::optional<Level> bot;
    bool has_token = false;  ///< Without one a person cannot come back.

    bool operator==(const Participant&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Participant::id}, Tag{2, &Participant::bot}, Tag{3, &Participant::has_token});
    }
};

}  // namespace inarow::games
