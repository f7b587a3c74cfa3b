#include "clients/connection/event_loop.hpp"

#include <cstdint>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "clients/connection/loop_state.hpp"

namespace inarow::connection {
namespace {

void await_signal(boost::asio::basic_signal_set<EventLoop::State::Executor>& set, std::function<void(int)> handler) {
    set.async_wait([&set, handler = std::move(handler)](const boost::system::error_code& error, int number) {
        if (error) return;
        await_signal(set, handler);
        handler(number);
    });
}

}  // namespace

EventLoop::EventLoop() : state_(std::make_unique<State>()) {}

EventLoop::~EventLoop() = default;

void EventLoop::run() {
    state_->io.run();
    state_->io.restart();
}

void EventLoop::stop() {
    state_->io.stop();
}

void EventLoop::post(std::function<void()> task) {
    boost::asio::post(state_->io, std::move(task));
}

boost::asio::io_context& EventLoop::context() const {
    return state_->io;
}

void EventLoop::on_signals(std::initializer_list<int> numbers, std::function<void(int)> handler) {
    auto& set = state_->signals.emplace_back(state_->io.get_executor());
    for (const int number : numbers) set.add(number);
    await_signal(set, std::move(handler));
}

struct Timer::State {
    using Clock = std::chrono::steady_clock;

    explicit State(EventLoop& loop) : timer(loop.state().io.get_executor()) {}

    boost::asio::basic_waitable_timer<Clock, boost::asio::wait_traits<Clock>, EventLoop::State::Executor> timer;
    std::function<void()> task;
    /// Asio cannot cancel a wait that has expired but not yet run, so each wait checks that it is still the latest.
    std::uint64_t generation = 0;
};

Timer::Timer(EventLoop& loop) : state_(std::make_shared<State>(loop)) {}

Timer::~Timer() = default;

void Timer::start(Duration delay, std::function<void()> task) {
    state_->task = std::move(task);
    state_->timer.expires_after(delay);
    state_->timer.async_wait(
        [weak = std::weak_ptr(state_), generation = ++state_->generation](const boost::system::error_code&) {
            const auto state = weak.lock();
            if (state && state->generation == generation) std::exchange(state->task, nullptr)();
        });
}

void Timer::cancel() {
    ++state_->generation;
    state_->task = nullptr;
    state_->timer.cancel();
}

bool Timer::running() const {
    return state_->task != nullptr;
}

}  // namespace inarow::connection
