#pragma once

#include <optional>
#include <string_view>

#include "protocol/messages.hpp"

namespace inarow::load {

/// What is wrong with a message, if anything.
using Fault = std::optional<std::string_view>;

/// One connection's own copy of a game, played by the engine, against which every message is checked.
class GameChecker {
public:
    GameChecker(const Rules& rules, std::optional<Side> you) : position_(rules), you_(you) {}

    /// Starts on a new game, or compares a known one. `may_have_missed` excuses moves that come as news.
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
