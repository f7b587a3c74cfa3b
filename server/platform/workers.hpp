// A few threads of low priority, for work that is too slow for a network thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "server/platform/async.hpp"
#include "server/platform/event_loop.hpp"

namespace inarow {

class Workers {
public:
    Workers(std::size_t threads, std::size_t longest_queue) : thread_count_(threads), longest_queue_(longest_queue) {}

    /// Starts the threads. Without them, step() does the work.
    void start();
    void stop() { threads_.clear(); }
    /// Runs one job, or gives false if none is waiting.
    bool step();

    /// Runs `work`, which must not throw, on one of the threads. Gives false instead if too many are waiting.
    Async<bool> run(EventLoop& loop, const Task& work);

private:
    bool submit(Task job);

    std::size_t thread_count_;
    std::size_t longest_queue_;
    std::mutex mutex_;
    std::condition_variable_any woken_;
    std::deque<Task> queue_;
    std::vector<std::jthread> threads_;
};

}  // namespace inarow
