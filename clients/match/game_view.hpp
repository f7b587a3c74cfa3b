#pragma once

#include <array>
#include <optional>

#include "clients/match/blocking_client.hpp"
#include "engine/openings/state.hpp"

namespace inarow::match {

/// Holds one value for each of a game's two players, whatever colours they hold.
template <class Value>
struct BySeat {
    Value first{};
    Value second{};

    Value& operator[](SeatId seat) { return seat == SeatId::First ? first : second; }
    const Value& operator[](SeatId seat) const { return seat == SeatId::First ? first : second; }
};

inline constexpr std::array both_seats{SeatId::First, SeatId::Second};

/// Holds a game as one connection has been told it. Each needs its own, because one may hear of a move before another.
class GameView {
public:
    /// Reads the client's messages about game `id` or, without one, about the first game that starts. Returns whether
    /// the game started, ended or moved on. Throws ServerError for a state that the rules cannot reach.
    bool follow(BlockingClient& client, std::optional<GameId> id = {});

    /// Reads one message, as `follow` does.
    bool receive(const Message& message, std::optional<GameId> id = {});

    [[nodiscard]] bool started() const { return id_.has_value(); }
    [[nodiscard]] std::optional<GameId> id() const { return id_; }
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] OpeningRule opening_rule() const { return rule_; }
    /// Only its step is to be relied on: `side_of` says who holds which colour.
    [[nodiscard]] const OpeningState& opening() const { return opening_; }
    [[nodiscard]] const std::optional<Result>& result() const { return result_; }

    [[nodiscard]] Side side_of(SeatId seat) const { return seat == seat_of(Side::X) ? Side::X : Side::O; }
    [[nodiscard]] SeatId seat_of(Side side) const {
        return (side == Side::X) != swapped_ ? SeatId::First : SeatId::Second;
    }
    [[nodiscard]] SeatId to_act() const { return seat_of(opening_.turn(position_)); }
    [[nodiscard]] std::optional<Side> you() const { return you_; }
    [[nodiscard]] bool my_turn() const { return !result_ && you_ == opening_.turn(position_); }
    /// Returns the time on the clock of the player who must act.
    [[nodiscard]] std::optional<Millis> time_left() const;

    [[nodiscard]] bool away(SeatId seat) const { return away_[seat]; }
    /// Returns the player's latest illegal move, if the game has not moved on since. Only a host hears of these.
    [[nodiscard]] const std::optional<message::Refused>& refused(SeatId seat) const { return refused_[seat]; }

private:
    bool update(const message::Game& game);
    void update(const message::Moved& moved);
    template <class State>
    void update_turn(const State& state);
    void play(Cell move);

    std::optional<GameId> id_;
    OpeningRule rule_ = OpeningRule::None;
    PlayerId opener_{};
    bool swapped_ = false;  ///< The opener now holds o.
    Position position_;
    OpeningState opening_;
    std::optional<Side> you_;
    std::optional<Result> result_;
    std::optional<message::Clock> clock_;
    BySeat<bool> away_;
    BySeat<std::optional<message::Refused>> refused_;
};

/// Returns the request for an action in this game, which is safe to send twice.
Request request_for(const OpeningAction& action, const GameView& view);

/// Finds the step of the rule that a message describes, since a message does not say which choices led to it.
std::optional<OpeningState> find_opening_state(OpeningRule rule, const Position& position, Side turn,
                                               const message::OpeningStep& step);

}  // namespace inarow::match
