// The state of one game, which is nothing but its events applied in order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/position.hpp"
#include "server/games/events.hpp"
#include "server/platform/time.hpp"

namespace inarow::games {

struct Offer {
    Seat offerer{};
    OfferKind what{};
    bool operator==(const Offer&) const = default;
};

struct Ending {
    std::optional<Seat> winner;
    Reason reason{};
    WallTime at;

    bool operator==(const Ending&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Ending::winner}, Tag{2, &Ending::reason}, Tag{3, &Ending::at});
    }
};

struct SeatState {
    Millis left{};              ///< What its clock read when the present turn began.
    bool has_had_turn = false;  ///< A takeback does not undo this.
    bool is_paused = false;     ///< Its player has not been back since an interruption.
    bool operator==(const SeatState&) const = default;
};

/// Something that was done under an opening rule.
struct OpeningAct {
    Seat seat{};
    Ply ply;  ///< The number of the stone that was next.
    OpeningAction action;
    bool operator==(const OpeningAct&) const = default;
};

struct Game {
    Game(GameId id, const event::Started& start, WallTime started_at, Instant at);

    GameId id;
    event::Started start;
    WallTime started_at;
    BySeat<SeatState> seats;
    Position position;
    OpeningState opening;
    std::vector<OpeningAct> opening_acts;
    /// The turns that have ended, less those taken back. A turn lasts until the other seat must act.
    int turns = 0;
    std::optional<Ending> ending;
    Instant turn_began;
    std::optional<Instant> interrupted_at;
    std::vector<Offer> open_offers;
    std::vector<Offer> declined_offers;  ///< These may not be repeated before the offerer's next move.
    int offers_made = 0;
    std::optional<GameId> rematch;
    LogPosition length{1};
    /// This is worked out in the transaction that stores the end, and so is in the summary and not in the log.
    std::optional<BySeat<int>> rating_change;

    [[nodiscard]] Seat to_act() const { return opening.to_act(position); }
    [[nodiscard]] Colours colours() const { return {opening.side_of(Seat::First)}; }
    [[nodiscard]] std::optional<Seat> seat_of(PlayerId player) const;
    [[nodiscard]] bool is_bot(Seat seat) const { return start.players[seat].bot.has_value(); }
    [[nodiscard]] bool is_open(Offer offer) const;

    /// The number of moves that were on the board at the start.
    [[nodiscard]] Ply opening_length() const { return {static_cast<int>(start.settings.opening.size())}; }
    /// This holds only once the opening is over, when the seats take turns.
    [[nodiscard]] Ply last_move_of(Seat seat) const { return {position.ply().count - (to_act() == seat ? 1 : 0)}; }
    [[nodiscard]] bool can_take_back(Seat asker) const;
    /// Turns count from 0.
    [[nodiscard]] bool is_off_the_clock(int turn) const { return start.limits_first_moves && turn < 2; }
    [[nodiscard]] Millis time_left(Seat seat, Instant now) const;

    bool operator==(const Game&) const = default;
};

/// Whether the event can follow. Fouls are not judged again, since a stored game must open under any later rule.
bool can_apply(const Game& game, const Event& event);

/// `at` is when this server learned that the event is stored, so nobody is charged for a commit.
void apply(Game& game, const StampedEvent& event, Instant at);

/// How the event would end the game, if it does. The game is borrowed to try a move, and left as it was.
std::optional<Ending> ending_of(Game& game, const StampedEvent& event);

/// The state after a whole log, or none if that is no possible game. `now` and `wall_now` are one moment.
std::optional<Game> replay(GameId id, std::span<const StampedEvent> log, Instant now, WallTime wall_now);

}  // namespace inarow::games
