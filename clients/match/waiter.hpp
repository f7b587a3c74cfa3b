// Each game is played on a thread of its own, as plain sequential code. This is where those threads sleep.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "clients/connection/event_loop.hpp"
#include "clients/match/child_process.hpp"

namespace inarow::match {

using connection::Duration;
using connection::Instant;
using connection::now;

/// Wakes a Waiter from any thread.
class Bell {
public:
    Bell();

    void ring() const;
    void silence() const;
    [[nodiscard]] int descriptor() const { return event_.get(); }

private:
    Descriptor event_;
};

class Waiter {
public:
    explicit Waiter(std::stop_token stop) : stop_(std::move(stop)) {}

    /// Sleeps until the bell rings, one of `children` has news or the deadline comes, and collects from them all.
    /// Returns whether the deadline had yet to come when it was called, so that what arrived in time gets a last look.
    /// Throws Stopped once the match is stopping.
    bool wait(Instant deadline, const std::vector<ChildProcess*>& children = {}) const;

    void sleep(Duration delay) const;
    /// Gives a program that is done a moment to end by itself, and to save what it may have learnt.
    void let_end(ChildProcess& child) const;

    [[nodiscard]] bool stopping() const { return stop_.stop_requested(); }
    [[nodiscard]] const std::shared_ptr<const Bell>& bell() const { return bell_; }

private:
    std::stop_token stop_;
    std::shared_ptr<const Bell> bell_ = std::make_shared<Bell>();
};

}  // namespace inarow::match
