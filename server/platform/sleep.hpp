#pragma once

#include <variant>

#include "server/platform/async.hpp"
#include "server/platform/event_loop.hpp"

namespace inarow {

inline Async<std::monostate> sleep_until(EventLoop& loop, Instant time) {
    Timer timer(loop);
    if (time > loop.now()) co_await Suspend([&](const Task& resume) { timer.start(time, resume); });
    co_return {};
}

inline Async<std::monostate> sleep_for(EventLoop& loop, Millis time) {
    return sleep_until(loop, loop.now() + time);
}

}  // namespace inarow
