#pragma once

#include <optional>
#include <string_view>

#include "protocol/messages.hpp"

namespace inarow::load {

/// Says what is wrong with a message, if anything.
using Fault = std::optional<std::string_view>;

/// Plays one connection's own copy of a game with the engine, and checks every message against it.
class GameChecker {
public:
    GameChecker(const Rules& rules, std::optional<Side> you) : position_(rules), you_(you) {}

    /// Starts on a new game, or compares a known one. `may_have_missed` allows moves that were never announced.
    Fault follow(const message::Game& game, bool may_have_missed);
    Fault follow(const message::Moved& moved);

    [[nodiscard]] std::optional<GameId> game() const { return game_; }
    [[nodiscard]] bool in_play() const { return game_ && !over_; }
    [[nodiscard]] const Position& position() const { return position_; }

private:
    template <class State>
    Fault compare(const State& state);

    Position position_;
    std::optional<Side> you_;
    std::optional<GameId> game_;
    bool over_ = false;
};

}  // namespace inarow::load
