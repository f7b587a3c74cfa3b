// An event loop runs sockets, timers and signals on one thread. It keeps Asio out of the clients' own code.
#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <memory>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace inarow::connection {

using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

inline Instant now() {
    return std::chrono::steady_clock::now();
}

/// Every callback runs inside run(), on its thread, and never inside the call that asked for it.
/// Only post() and stop() may be called from other threads. The loop must outlive all that was made on it.
class EventLoop {
public:
    EventLoop();
    ~EventLoop();

    /// Runs until stop(), even with nothing to do, and can then be called again. A callback's exception comes out here.
    void run();
    void stop();
    void post(std::function<void()> task);

    /// Takes these signals over for the life of the loop.
    void on_signals(std::initializer_list<int> numbers, std::function<void(int)> handler);

    /// This is for a caller that has Asio objects of its own, and runs the loop a step at a time.
    [[nodiscard]] boost::asio::io_context& context() const;

    struct State;
    [[nodiscard]] State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

/// Its task never runs after cancel(), another start() or the timer's end. The task may destroy the timer.
class Timer {
public:
    explicit Timer(EventLoop& loop);
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

    void start(Duration delay, std::function<void()> task);
    void cancel();
    [[nodiscard]] bool running() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace inarow::connection
