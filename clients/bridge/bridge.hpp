#pragma once

#include "clients/bridge/options.hpp"

namespace inarow::bridge {

/// Stays online and plays every game of the player's, each on a thread of its own, until the tournament has finished or
/// a signal comes. Returns the exit status, or throws. No process that it started outlasts it.
int run_bridge(const Options& options);

}  // namespace inarow::bridge
