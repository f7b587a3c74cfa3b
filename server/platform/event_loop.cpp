#include "server/platform/event_loop.hpp"

#include <utility>

namespace inarow {

std::size_t EventLoop::end_turn() {
    std::size_t count = 0;
    for (const auto& flush : flushes_) count += flush();
    return count;
}

void EventLoop::arm() {
    if (schedule_.empty() || (alarm_ && *alarm_ <= schedule_.begin()->first)) return;
    alarm_ = schedule_.begin()->first;
    set_alarm(*alarm_, [this] { fire(); });
}

void EventLoop::fire() {
    alarm_.reset();
    const Instant time = now();
    while (!schedule_.empty() && schedule_.begin()->first <= time) {
        Timer& timer = *schedule_.begin()->second;
        timer.cancel();
        std::exchange(timer.task_, {})();
    }
    arm();
}

void Timer::start(Instant at, Task task) {
    cancel();
    task_ = std::move(task);
    entry_ = loop_.schedule_.emplace(at, this);
    loop_.arm();
}

void Timer::cancel() {
    if (entry_) loop_.schedule_.erase(*entry_);
    entry_.reset();
}

}  // namespace inarow
