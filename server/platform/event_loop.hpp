#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "server/platform/hook.hpp"
#include "server/platform/time.hpp"

namespace inarow {

class Timer;

/// One network thread's tasks, clocks and timers. Asio drives it in the server, and the simulation drives it in tests.
class EventLoop {
public:
    explicit EventLoop(std::size_t index) : index_(index) {}
    virtual ~EventLoop() = default;

    /// Its place among the server's loops.
    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] virtual Instant now() const = 0;
    [[nodiscard]] virtual WallTime wall_now() const = 0;

    /// Any thread may post. Tasks run in the order in which they were posted.
    virtual void post(Task task) = 0;

    /// A loop works in turns: it handles all that is ready, and then calls these to pass on what has gathered.
    /// Each gives the number of items that it passed on. The one added last is called first.
    void at_end_of_turn(std::function<std::size_t()> flush) { flushes_.insert(flushes_.begin(), std::move(flush)); }
    std::size_t end_turn();

protected:
    /// There is one alarm, so this replaces the last.
    virtual void set_alarm(Instant at, Task task) = 0;

private:
    friend class Timer;
    using Schedule = std::multimap<Instant, Timer*>;

    void arm();
    void fire();

    std::size_t index_;
    std::vector<std::function<std::size_t()>> flushes_;
    Schedule schedule_;
    std::optional<Instant> alarm_;
};

using EventLoops = std::vector<EventLoop*>;

/// Destroying a timer cancels it, even from within its own task.
class Timer {
public:
    explicit Timer(EventLoop& loop) : loop_(loop) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { cancel(); }

    void start(Instant at, Task task);
    void cancel();
    [[nodiscard]] bool fires_by(Instant at) const { return entry_ && (*entry_)->first <= at; }

private:
    friend class EventLoop;

    EventLoop& loop_;
    std::optional<EventLoop::Schedule::iterator> entry_;
    Task task_;
};

}  // namespace inarow
