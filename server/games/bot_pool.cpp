#include "server/games/bot_pool.hpp"

#include <algorithm>
#include <utility>

#include "server/platform/priority.hpp"

namespace inarow::games {

using Steady = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr int overdue_analyses_in_a_row = 8;

struct BotPool::Thread {
    std::stop_token stop;
    Bot bot;
    Steady::duration spent_on_questions{};
    int analyses_since_question = 0;
    /// Until then no analysis interrupts background work, which so gets a third of the time that bots leave.
    Instant background_until;
};

template <class Work>
void BotPool::Queue<Work>::add(Instant due, Work work) {
    waiting.emplace(due, std::move(work));
    first_due = waiting.begin()->first;
    ++unfinished;
}

template <class Work>
std::pair<Instant, Work> BotPool::Queue<Work>::take() {
    auto taken = waiting.extract(waiting.begin());
    first_due = waiting.empty() ? Instant::max() : waiting.begin()->first;
    return {taken.key(), std::move(taken.mapped())};
}

void BotPool::ask(Question question) {
    const std::scoped_lock lock(mutex_);
    const Instant due = Steady::now() + question.budget;
    questions_.add(due, std::move(question));
    wake_a_thread();
}

void BotPool::analyse(Analysis analysis) {
    const std::scoped_lock lock(mutex_);
    const Instant due = Steady::now() + analysis.budget + analysis.patience;
    analyses_.add(due, std::move(analysis));
    wake_a_thread();
}

void BotPool::run_in_background(Background work) {
    const std::scoped_lock lock(mutex_);
    background_.push_back(std::move(work));
    wake_a_thread();
}

void BotPool::stop() {
    std::vector<std::jthread> threads;
    {
        const std::scoped_lock lock(mutex_);
        is_stopped_ = true;
        threads.swap(threads_);
    }
    for (std::jthread& thread : threads) thread.request_stop();
}

void BotPool::wake_a_thread() {
    const std::size_t waiting = questions_.waiting.size() + analyses_.waiting.size() + background_.size();
    if (waiting > idle_threads_ && threads_.size() < most_threads_ && !is_stopped_) {
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        ++idle_threads_;
    }
    asked_.notify_one();
}

void BotPool::work(const std::stop_token& stop) {
    LowPriority priority;
    Thread thread{stop, Bot()};
    const auto has_work = [this] {
        return !questions_.waiting.empty() || !analyses_.waiting.empty() || !background_.empty();
    };
    for (Lock lock(mutex_); asked_.wait(lock, stop, has_work) && !is_stopped_; ++idle_threads_) {
        --idle_threads_;
        const bool is_overdue = is_analysis_overdue(thread);
        priority.run([&] {
            if (!is_overdue && !questions_.waiting.empty()) {
                answer_question(thread, lock);
            } else if (!is_overdue && !background_.empty()) {
                // It gives way to analyses once it has had its share.
                run_background(thread, lock);
            } else {
                run_analysis(thread, lock);
            }
        });
        lock.lock();
    }
}

void BotPool::answer_question(Thread& thread, Lock& lock) {
    const std::pair<Instant, Question> taken = questions_.take();
    lock.unlock();

    const Question& question = taken.second;
    const auto is_unwanted = [&] { return thread.stop.stop_requested() || question.unwanted.stop_requested(); };
    const Instant began = Steady::now();
    const auto time_used = [&] {
        const Instant now = Steady::now();
        const Instant due = std::min(taken.first, questions_.first_due.load());
        if (now >= due || is_unwanted()) return 1.0;
        const Seconds spent = now - began;
        return std::max(spent / (due - began), spent * sharers(questions_.unfinished) / question.budget);
    };
    if (!is_unwanted()) {
        question.answer(thread.bot.act(question.position, question.opening, question.level, question.seed, time_used));
    }
    --questions_.unfinished;
    thread.spent_on_questions += Steady::now() - began;
    thread.analyses_since_question = 0;
}

void BotPool::run_analysis(Thread& thread, Lock& lock) {
    const std::pair<Instant, Analysis> taken = analyses_.take();
    lock.unlock();

    const Analysis& analysis = taken.second;
    const Instant began = Steady::now() - thread.spent_on_questions;
    const auto own_time = [&] { return Steady::now() - thread.spent_on_questions - began; };
    analysis.work([&] {
        while (true) {
            const Seconds left = std::min(taken.first, analyses_.first_due.load()) - Steady::now();
            const Seconds spent = own_time();
            if (left.count() <= 0 || spent >= analysis.budget || thread.stop.stop_requested()) return 1.0;
            if (give_way_to_question(thread)) continue;
            return std::max(spent / analysis.budget, spent * sharers(analyses_.unfinished) / (spent + left));
        }
    });
    --analyses_.unfinished;
    thread.analyses_since_question = std::min(thread.analyses_since_question + 1, overdue_analyses_in_a_row);
    thread.background_until = Steady::now() + (own_time() / 2);
}

void BotPool::run_background(Thread& thread, Lock& lock) {
    const Background work = std::move(background_.front());
    background_.pop_front();
    lock.unlock();

    work([&] {
        while (!thread.stop.stop_requested()) {
            if (is_analysis_overdue(thread) && give_way_to_analysis(thread)) continue;
            if (give_way_to_question(thread)) continue;
            if (Steady::now() < thread.background_until || !give_way_to_analysis(thread)) return false;
        }
        return true;
    });
}

bool BotPool::give_way_to_question(Thread& thread) {
    if (questions_.first_due.load() == Instant::max()) return false;
    Lock lock(mutex_);
    if (questions_.waiting.size() <= idle_threads_) return false;
    answer_question(thread, lock);
    return true;
}

bool BotPool::give_way_to_analysis(Thread& thread) {
    if (analyses_.first_due.load() == Instant::max()) return false;
    Lock lock(mutex_);
    if (analyses_.waiting.empty() || analyses_.waiting.size() + questions_.waiting.size() <= idle_threads_)
        return false;
    run_analysis(thread, lock);
    return true;
}

/// An overdue analysis answers at once, so a few may go before a bot. Otherwise busy bots would leave it unanswered.
bool BotPool::is_analysis_overdue(const Thread& thread) const {
    return thread.analyses_since_question < overdue_analyses_in_a_row && analyses_.first_due.load() <= Steady::now();
}

double BotPool::sharers(std::size_t unfinished) const {
    return std::max(1.0, static_cast<double>(unfinished) / static_cast<double>(most_threads_));
}

Millis thinking_budget(Millis most, const std::optional<TimeControl>& clock, Millis left) {
    if (!clock) return most;
    // The margin is for the way to the pool and back.
    const Millis spare = std::max(left - Millis(50), Millis(0));
    return std::min({most, (spare / 20) + (clock->increment * 3 / 4), spare / 3});
}

}  // namespace inarow::games
