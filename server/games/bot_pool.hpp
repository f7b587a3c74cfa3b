// Where the engine searches: a few threads at low priority, away from the network.
//
// Bots' questions come first, then analyses, then reviews. A search that is less urgent than waiting work does that
// work itself, from within its poll of the time, and then carries on. So a bot waits no longer than one poll, and no
// search is thrown away.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "engine/bot.hpp"
#include "protocol/terms.hpp"
#include "server/platform/time.hpp"

namespace inarow::games {

class BotPool {
public:
    struct Question {
        Position position;
        OpeningState opening;
        Level level{};
        std::uint64_t seed = 0;
        Millis budget{};  ///< Waiting included: the more questions there are, the less each is thought about.
        std::stop_token unwanted;
        std::function<void(const OpeningAction&)> answer;  ///< Called on a pool thread.
    };

    /// Work that somebody waits for. One never runs within another.
    struct Analysis {
        Millis budget{};    ///< Time that goes to bots does not count.
        Millis patience{};  ///< It is told to finish this much later than it could have, whatever time it has had.
        std::function<void(const Bot::TimeUsed&)> work;
    };

    /// Work that may wait. It must call `should_stop` often, which gives true only when the pool stops.
    using Background = std::function<void(const std::function<bool()>& should_stop)>;

    /// Threads, and their memory, are made only when needed.
    explicit BotPool(std::size_t threads) : most_threads_(threads) {}
    ~BotPool() { stop(); }

    void ask(Question question);
    void analyse(Analysis analysis);
    void run_in_background(Background work);
    /// Cuts short what is running and waits for it. Nothing else is run afterwards.
    void stop();

    [[nodiscard]] std::size_t most_threads() const { return most_threads_; }
    // These count what is waiting or being searched.
    [[nodiscard]] std::size_t open_questions() const { return questions_.unfinished; }
    [[nodiscard]] std::size_t open_analyses() const { return analyses_.unfinished; }

private:
    /// Work by when it is due. The two atomics let a search look at it without the lock.
    template <class Work>
    struct Queue {
        std::multimap<Instant, Work> waiting;
        std::atomic<Instant> first_due = Instant::max();
        std::atomic<std::size_t> unfinished = 0;

        void add(Instant due, Work work);
        std::pair<Instant, Work> take();
    };
    struct Thread;
    using Lock = std::unique_lock<std::mutex>;

    void wake_a_thread();
    void work(const std::stop_token& stop);
    // Each of these takes the first of its queue, and releases the lock.
    void answer_question(Thread& thread, Lock& lock);
    void run_analysis(Thread& thread, Lock& lock);
    void run_background(Thread& thread, Lock& lock);
    // Each of these does one piece of waiting work that no idle thread will take, or gives false.
    bool give_way_to_question(Thread& thread);
    bool give_way_to_analysis(Thread& thread);
    [[nodiscard]] bool is_analysis_overdue(const Thread& thread) const;
    [[nodiscard]] double sharers(std::size_t unfinished) const;

    std::size_t most_threads_;
    std::mutex mutex_;
    std::condition_variable_any asked_;
    Queue<Question> questions_;
    Queue<Analysis> analyses_;
    std::deque<Background> background_;
    std::size_t idle_threads_ = 0;
    bool is_stopped_ = false;
    std::vector<std::jthread> threads_;
};

/// How long a bot may take over one move.
Millis thinking_budget(Millis most, const std::optional<TimeControl>& clock, Millis left);

}  // namespace inarow::games
