#include "server/platform/workers.hpp"

#include "server/platform/priority.hpp"

namespace inarow {

void Workers::start() {
    while (threads_.size() < thread_count_) {
        threads_.emplace_back([this](const std::stop_token& stop) {
            LowPriority priority;
            while (!stop.stop_requested()) {
                if (priority.run([this] { return step(); })) continue;
                std::unique_lock lock(mutex_);
                woken_.wait(lock, stop, [this] { return !queue_.empty(); });
            }
        });
    }
}

bool Workers::submit(Task job) {
    const std::scoped_lock lock(mutex_);
    if (queue_.size() >= longest_queue_) return false;
    queue_.push_back(std::move(job));
    woken_.notify_one();
    return true;
}

bool Workers::step() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) return false;
    const Task job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    job();
    return true;
}

Async<bool> Workers::run(EventLoop& loop, const Task& work) {
    bool has_run = false;
    co_await Suspend([&](const Task& resume) {
        const bool is_queued = submit([&has_run, &work, &loop, resume] {
            work();
            has_run = true;
            loop.post(resume);
        });
        if (!is_queued) loop.post(resume);
    });
    co_return has_run;
}

}  // namespace inarow
