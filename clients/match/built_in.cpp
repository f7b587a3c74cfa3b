#include "clients/match/built_in.hpp"

#include <algorithm>

#include "clients/match/errors.hpp"

namespace inarow::match {

OpeningAction built_in_action(Bot& bot, Level level, const GameView& view, std::uint64_t seed, Millis allowed,
                              const Poller& poller) {
    if (level == Level::Random) return random_action(view.position(), view.opening(), seed);
    const Instant start = now();
    const std::chrono::duration<double> whole = std::max(allowed, Millis(1));
    OpeningAction action = bot.act(view.position(), view.opening(), level, seed,
                                   [&] { return poller.stopping() ? 1.0 : (now() - start) / whole; });
    if (poller.stopping()) throw Stopped();
    return action;
}

}  // namespace inarow::match
