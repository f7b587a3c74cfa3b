#pragma once

namespace inarow {

/// A thread that computes for long calls this first, so that it does not delay moves.
void yield_to_the_network();

}  // namespace inarow
