// Argon2id, on a few threads of low priority, away from the network and the store.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/platform/async.hpp"
#include "server/platform/event_loop.hpp"

namespace inarow::players {

/// Without a hash it gives false, and takes as long. It is slow, so call it only in Passwords::run().
bool matches_hash(const std::string& password, const std::optional<std::string>& hash);

class Passwords {
public:
    explicit Passwords(std::size_t threads);

    /// Starts the threads. Without them, step() does the work.
    void start();
    void stop() { threads_.clear(); }
    /// Runs one job, or gives false if none is waiting.
    bool step();

    // Both throw Refusal if too many are waiting, or memory is short.

    /// Gives what `work` gave on one of the threads.
    Async<bool> run(EventLoop& loop, const std::function<bool()>& work);
    /// The hash holds its own salt and parameters.
    Async<std::string> hash(EventLoop& loop, const std::string& password);

private:
    bool submit(Task job);

    std::size_t thread_count_;
    std::mutex mutex_;
    std::condition_variable_any woken_;
    std::deque<Task> queue_;
    std::vector<std::jthread> threads_;
};

}  // namespace inarow::players
