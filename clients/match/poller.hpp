// Each game is played on a thread of its own, as sequential code. A poller is where such a thread waits.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "clients/connection/event_loop.hpp"

namespace inarow::match {

using connection::Duration;
using connection::Instant;
using connection::now;

class Poller {
public:
    explicit Poller(std::stop_token stop);

    /// Sleeps until it is woken, one of its child processes has written or ended, or the deadline comes.
    /// Returns whether the deadline had yet to come when it was called, so that what arrived in time gets a last look.
    /// Throws Stopped once the match is stopping.
    bool wait(Instant deadline) const;
    void sleep(Duration delay) const;

    /// Returns a function that ends a wait. Any thread may call it, even after the poller is gone.
    [[nodiscard]] std::function<void()> waker() const;
    [[nodiscard]] bool stopping() const { return stop_.stop_requested(); }
    /// What is made on this loop runs whenever the poller waits.
    [[nodiscard]] connection::EventLoop& loop() const { return *loop_; }
    [[nodiscard]] boost::asio::io_context& context() const { return loop_->context(); }

private:
    std::stop_token stop_;
    std::shared_ptr<connection::EventLoop> loop_;
};

}  // namespace inarow::match
