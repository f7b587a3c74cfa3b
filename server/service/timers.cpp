#include "server/service/timers.hpp"

#include <utility>

namespace inarow {

void Timers::arm() {
    if (schedule_.empty() || (alarm_ && *alarm_ <= schedule_.begin()->first)) return;
    alarm_ = schedule_.begin()->first;
    loop_.set_alarm(*alarm_, [this] { fire(); });
}

void Timers::fire() {
    alarm_.reset();
    const Instant now = loop_.now();
    while (!schedule_.empty() && schedule_.begin()->first <= now) {
        Timer& timer = *schedule_.begin()->second;
        timer.cancel();
        std::exchange(timer.task_, {})();
    }
    arm();
}

void Timer::start(Instant at, Task task) {
    cancel();
    task_ = std::move(task);
    entry_ = timers_.schedule_.emplace(at, this);
    timers_.arm();
}

void Timer::cancel() {
    if (entry_) timers_.schedule_.erase(*entry_);
    entry_.reset();
}

}  // namespace inarow
