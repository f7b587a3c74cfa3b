// The state of one game, which is nothing but its events applied in order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/position.hpp"
#include "server/session/events.hpp"

namespace inarow {

struct Offer {
    Side side{};
    OfferKind what{};
    bool operator==(const Offer&) const = default;
};

struct Seat {
    Player player;
    std::optional<Link> link;  ///< None for a bot, and for a person who is away.
    Epoch epoch{};             ///< Of the last link.
    Instant away_since;
    Millis left{};  ///< On the clock when the present turn began.

    [[nodiscard]] bool away() const { return !player.bot && !link; }
    bool operator==(const Seat&) const = default;
};

struct Session {
    Session(GameId id, const event::Started& start, Instant at);

    GameId id;
    Settings settings;
    bool listed;
    std::uint64_t seed;
    BySide<Seat> seats;
    Position position;
    std::optional<Result> result;
    Instant turn_began;
    std::vector<Offer> open_offers;
    std::vector<Offer> declined_offers;  ///< Not to be repeated before the offerer's next move.
    int offers_made = 0;
    bool rematched = false;
    LogPosition length{1};

    [[nodiscard]] std::optional<Side> side_of(PlayerId player) const;
    [[nodiscard]] Links links() const { return {seats.x.link, seats.o.link}; }
    [[nodiscard]] bool is_open(Offer offer) const;
    [[nodiscard]] Millis time_left(Side side, Instant now) const;

    bool operator==(const Session&) const = default;
};

/// `at` is when this server learned that the event is stored, so nobody is charged for a commit.
void apply(Session& session, const Event& event, Instant at);

/// Whether the event would end the game. The session is borrowed to try a move, and left as it was.
bool ends_game(Session& session, const Event& event);

/// The state after a whole log, or none if it is no possible game. `now` and `wall_now` are one moment.
std::optional<Session> replay(GameId id, std::span<const StampedEvent> log, Instant now, WallTime wall_now);

}  // namespace inarow
