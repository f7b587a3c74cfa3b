#pragma once

#include <cstdint>

#include "clients/match/game_view.hpp"
#include "clients/match/poller.hpp"

namespace inarow::match {

/// Returns what a built-in level does next, within the time allowed. Throws Stopped if the poller is stopped meanwhile.
OpeningAction built_in_action(Bot& bot, Level level, const GameView& view, std::uint64_t seed, Millis allowed,
                              const Poller& poller);

}  // namespace inarow::match
