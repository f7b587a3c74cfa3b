#pragma once

#include <optional>

#include "clients/match/blocking_client.hpp"

namespace inarow::match {

/// Holds a game as one connection has been told it. Each needs its own, because one may hear of a move before another.
class GameView {
public:
    /// Reads the client's messages about game `id` or, without one, of the first game that starts. Returns whether the
    /// position or the result changed. Throws ServerError for a move that cannot be played.
    bool follow(BlockingClient& client, std::optional<GameId> id = {});

    [[nodiscard]] bool started() const { return id_.has_value(); }
    [[nodiscard]] std::optional<GameId> id() const { return id_; }
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const std::optional<Result>& result() const { return result_; }
    [[nodiscard]] bool away(Side side) const { return away_[side]; }
    /// Returns the time on the clock of the side to move.
    [[nodiscard]] std::optional<Millis> time_left() const;

private:
    void play(Cell move);

    std::optional<GameId> id_;
    Position position_;
    std::optional<Result> result_;
    std::optional<message::Clock> clock_;
    BySide<bool> away_;
};

}  // namespace inarow::match
