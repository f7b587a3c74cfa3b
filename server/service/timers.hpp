// Any number of timers on a loop's one alarm.
#pragma once

#include <map>
#include <optional>

#include "server/service/loop.hpp"

namespace inarow {

class Timer;

class Timers {
public:
    explicit Timers(Loop& loop) : loop_(loop) {}

private:
    friend class Timer;
    using Schedule = std::multimap<Instant, Timer*>;

    void arm();
    void fire();

    Loop& loop_;
    Schedule schedule_;
    std::optional<Instant> alarm_;
};

/// Destroying it cancels it, even from within its own task.
class Timer {
public:
    explicit Timer(Timers& timers) : timers_(timers) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { cancel(); }

    void start(Instant at, Task task);
    void cancel();
    [[nodiscard]] bool fires_by(Instant at) const { return entry_ && (*entry_)->first <= at; }

private:
    friend class Timers;

    Timers& timers_;
    std::optional<Timers::Schedule::iterator> entry_;
    Task task_;
};

}  // namespace inarow
