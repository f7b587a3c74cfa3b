#pragma once

#include "clients/bridge/live_game.hpp"
#include "clients/bridge/options.hpp"

namespace inarow::bridge {

/// Plays a game to its end on the calling thread. An engine or a script that fails is started again and given the
/// position; if it keeps failing, the game is resigned. Throws Stopped if the game's poller is stopped.
void play_game(LiveGame& game, const Options& options, const message::Person& me);

}  // namespace inarow::bridge
