// Coroutines for handlers. Asio's own would put Asio into every feature, which costs seconds for each file to compile
// and would keep the simulation from running the features on its own loops and clocks.
//
// GCC 12 destroys an aggregate temporary twice if it stands inside a co_await expression, and a lambda is one. So a
// lambda there captures by reference, and an aggregate gets a name first. References are safe, since a suspended
// handler is never destroyed while the server runs.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

#include "server/platform/hook.hpp"

namespace inarow {

/// A coroutine that starts when it is awaited, or by start().
template <class Value>
class [[nodiscard]] Async {
public:
    struct promise_type {  // NOLINT(readability-identifier-naming): the language fixes this name.
        struct Finish : std::suspend_always {
            // The task may destroy the coroutine, so it is moved out first.
            void await_suspend(std::coroutine_handle<promise_type> handle) noexcept {
                std::exchange(handle.promise().finished, {})();
            }
        };

        Async get_return_object() { return Async(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        Finish final_suspend() noexcept { return {}; }
        void return_value(Value result) { value.emplace(std::move(result)); }
        void unhandled_exception() { exception = std::current_exception(); }

        std::optional<Value> value;
        std::exception_ptr exception;
        Task finished;
    };

    Async(Async&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    ~Async() {
        if (handle_) handle_.destroy();
    }

    /// `finished` may be called before this returns.
    void start(Task finished) {
        handle_.promise().finished = std::move(finished);
        handle_.resume();
    }

    /// Gives what the finished coroutine returned, or throws what it threw.
    Value result() {
        if (handle_.promise().exception) std::rethrow_exception(handle_.promise().exception);
        return std::move(*handle_.promise().value);
    }

    [[nodiscard]] bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> caller) { start(caller); }
    Value await_resume() { return result(); }

private:
    explicit Async(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

    std::coroutine_handle<promise_type> handle_;
};

/// Awaiting it calls `start(resume)`, and the coroutine goes on when `resume` is called.
template <class Start>
struct Suspend : std::suspend_always {
    explicit Suspend(Start start) : start(start) {}
    void await_suspend(std::coroutine_handle<> handle) { start(Task(handle)); }

    Start start;
};

}  // namespace inarow
