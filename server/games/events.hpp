// What a game's log is made of.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "server/games/stored_terms.hpp"

namespace inarow::games {
namespace event {

struct Started {
    Settings settings;
    BySeat<Participant> players;
    bool is_listed = false;
    std::uint64_t seed = 0;  ///< With it, any server makes a bot's moves alike.
    std::optional<GameId> rematch_of;
    /// Each player's first turn is off the clock, and has a limit of its own.
    bool limits_first_moves = false;
    std::optional<BySeat<int>> ratings;
    std::optional<TournamentId> tournament;

    bool operator==(const Started&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Started::settings}, Tag{2, &Started::players}, Tag{3, &Started::is_listed},
                          Tag{4, &Started::seed}, Tag{5, &Started::rematch_of}, Tag{6, &Started::limits_first_moves},
                          Tag{7, &Started::ratings}, Tag{8, &Started::tournament});
    }
};

// In the next four, `left` is the time that the seat to act has afterwards. It is zero in a game without a clock.

struct Moved {
    Cell at;
    Millis left{};

    bool operator==(const Moved&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Moved::at}, Tag{2, &Moved::left}); }
};

struct Chose {
    OpeningOption option{};
    Millis left{};

    bool operator==(const Chose&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Chose::option}, Tag{2, &Chose::left}); }
};

struct Proposed {
    std::vector<Cell> cells;
    Millis left{};

    bool operator==(const Proposed&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Proposed::cells}, Tag{2, &Proposed::left}); }
};

/// Any end that is not a move.
struct Ended {
    std::optional<Seat> winner;
    Reason reason{};
    Millis left{};
    /// A tournament's game has waited in vain, so whoever has not had a turn, and has not won, has missed it.
    bool is_no_show = false;

    bool operator==(const Ended&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Ended::winner}, Tag{2, &Ended::reason}, Tag{3, &Ended::left},
                          Tag{4, &Ended::is_no_show});
    }
};

struct Offered {
    Seat offerer{};
    OfferKind what{};

    bool operator==(const Offered&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Offered::offerer}, Tag{2, &Offered::what}); }
};

struct Declined {
    Seat offerer{};
    OfferKind what{};

    bool operator==(const Declined&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Declined::offerer}, Tag{2, &Declined::what}); }
};

struct TookBack {
    Seat asker{};
    BySeat<Millis> left;

    bool operator==(const TookBack&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &TookBack::asker}, Tag{2, &TookBack::left}); }
};

struct Rematched {
    GameId next{};

    bool operator==(const Rematched&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Rematched::next}); }
};

/// A player has left while an offer was open.
struct OffersWithdrawn {
    bool operator==(const OffersWithdrawn&) const = default;
    static constexpr auto stored_fields() { return std::tuple(); }
};

/// A server or the store was away. The turn and any grace start afresh, and the clocks of the absent wait for them.
struct Interrupted {
    BySeat<bool> absent;

    bool operator==(const Interrupted&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Interrupted::absent}); }
};

/// A player who was absent at an interruption is back.
struct Resumed {
    Seat seat{};

    bool operator==(const Resumed&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Resumed::seat}); }
};

}  // namespace event

/// Stored games hold an event's index here, so add at the end only.
using Event = std::variant<event::Started, event::Moved, event::Ended, event::Offered, event::Declined, event::TookBack,
                           event::Rematched, event::OffersWithdrawn, event::Interrupted, event::Resumed, event::Chose,
                           event::Proposed>;

struct StampedEvent {
    WallTime stamp;
    Event event;

    bool operator==(const StampedEvent&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &StampedEvent::stamp}, Tag{2, &StampedEvent::event});
    }
};

/// An event's place in its game's log, from 0; and so the length of a log.
enum class LogPosition : std::int64_t {};

constexpr LogPosition next(LogPosition position) {
    return LogPosition{static_cast<std::int64_t>(position) + 1};
}

std::string encode_event(const StampedEvent& event, GameId game, LogPosition position);
/// Throws Damaged, also for a sound record that belongs to another game or position.
StampedEvent decode_event(std::string_view bytes, GameId game, LogPosition position);
std::vector<StampedEvent> decode_events(std::span<const std::string> log, GameId game, LogPosition first);

}  // namespace inarow::games
