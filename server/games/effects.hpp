#pragma once

#include "server/games/repository.hpp"

namespace inarow::games {

struct Effects {
    Append append;
    /// If the event ends the game, the transaction completes this summary.
    std::shared_ptr<Summary> summary;
};

/// The append for the game's next event, with all that must commit together with it.
/// The game is borrowed to try a move, and left as it was.
Effects effects_of(Game& game, const StampedEvent& event, Repository& repository);

}  // namespace inarow::games
