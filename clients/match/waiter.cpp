#include "clients/match/waiter.hpp"

#include <algorithm>

#include <poll.h>
#include <sys/eventfd.h>

#include "clients/match/errors.hpp"

namespace inarow::match {

Bell::Bell() : event_(checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot open an event")) {}

void Bell::ring() const {
    eventfd_write(event_.get(), 1);
}

void Bell::silence() const {
    eventfd_t rings = 0;
    eventfd_read(event_.get(), &rings);
}

bool Waiter::wait(Instant deadline, const std::vector<ChildProcess*>& children) const {
    const std::stop_callback wake(stop_, [this] { bell_->ring(); });
    std::vector<pollfd> watched{{bell_->descriptor(), POLLIN, 0}};
    for (const ChildProcess* child : children) {
        for (const int descriptor : child->descriptors()) watched.push_back({descriptor, POLLIN, 0});
    }
    const Duration left = std::clamp<Duration>(deadline - now(), Duration::zero(), std::chrono::hours(1));
    poll(watched.data(), watched.size(), static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count()));
    if (stopping()) throw Stopped();
    bell_->silence();
    for (ChildProcess* child : children) child->collect();
    return left > Duration::zero();
}

void Waiter::sleep(Duration delay) const {
    for (const Instant end = now() + delay; wait(end);) {
    }
}

void Waiter::let_end(ChildProcess& child) const {
    child.close_input();
    const Instant deadline = now() + std::chrono::seconds(1);
    while (!child.ended() && wait(deadline, {&child})) child.forget_output();
}

}  // namespace inarow::match
