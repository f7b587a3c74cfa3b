#include "server/games/bot_pool.hpp"

#include <algorithm>

#include "server/platform/priority.hpp"

namespace inarow::games {

void BotPool::ask(Question question) {
    const std::scoped_lock lock(mutex_);
    const Instant due = std::chrono::steady_clock::now() + question.budget;
    queue_.emplace(due, std::move(question));
    publish_pressure();
    if (++unanswered_ > threads_.size() && threads_.size() < most_threads_) {
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
    asked_.notify_one();
}

void BotPool::publish_pressure() {
    first_due_ = queue_.empty() ? Instant::max() : queue_.begin()->first;
}

void BotPool::work(const std::stop_token& stop) {
    yield_to_the_network();
    Bot bot;
    for (std::unique_lock lock(mutex_); asked_.wait(lock, stop, [this] { return !queue_.empty(); }); lock.lock()) {
        const auto taken = queue_.extract(queue_.begin());
        publish_pressure();
        lock.unlock();

        const Question& question = taken.mapped();
        const Instant began = std::chrono::steady_clock::now();
        const auto time_used = [&] {
            const Instant now = std::chrono::steady_clock::now();
            const Instant due = std::min(taken.key(), first_due_.load());
            if (now >= due || stop.stop_requested() || question.unwanted.stop_requested()) return 1.0;
            const double sharers = std::max(1.0, static_cast<double>(unanswered_) / static_cast<double>(most_threads_));
            const std::chrono::duration<double> spent = now - began;
            return std::max(spent / (due - began), spent * sharers / question.budget);
        };
        if (!question.unwanted.stop_requested() && !stop.stop_requested()) {
            question.answer(bot.act(question.position, question.opening, question.level, question.seed, time_used));
        }
        --unanswered_;
    }
}

Millis thinking_budget(Millis most, const std::optional<TimeControl>& clock, Millis left) {
    if (!clock) return most;
    // The margin is for the way to the pool and back.
    const Millis spare = std::max(left - Millis(50), Millis(0));
    return std::min({most, (spare / 20) + (clock->increment * 3 / 4), spare / 3});
}

}  // namespace inarow::games
