#include "clients/match/poller.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>

#include "clients/match/errors.hpp"

namespace inarow::match {

Poller::Poller(std::stop_token stop) : stop_(std::move(stop)), loop_(std::make_shared<connection::EventLoop>()) {}

bool Poller::wait(Instant deadline) const {
    const std::stop_callback on_stop(stop_, waker());
    const bool in_time = now() < deadline;
    context().run_one_until(deadline);
    context().poll();
    if (stopping()) throw Stopped();
    return in_time;
}

void Poller::sleep(Duration delay) const {
    for (const Instant end = now() + delay; wait(end);) {
    }
}

std::function<void()> Poller::waker() const {
    return [loop = loop_] { loop->post([] {}); };
}

}  // namespace inarow::match
