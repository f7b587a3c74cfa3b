// Where bots search: a few threads at low priority, away from the network.
#pragma once

#include <atomic>
#include <condition_variable>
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

    /// Threads, and their memory, are made only when needed.
    explicit BotPool(std::size_t threads) : most_threads_(threads) {}

    void ask(Question question);

private:
    void work(const std::stop_token& stop);
    void publish_pressure();

    std::size_t most_threads_;
    std::mutex mutex_;
    std::condition_variable_any asked_;
    std::multimap<Instant, Question> queue_;  ///< By when the answer is due.
    std::atomic<std::size_t> unanswered_ = 0;
    std::atomic<Instant> first_due_ = Instant::max();
    std::vector<std::jthread> threads_;
};

/// How long a bot may take over one move.
Millis thinking_budget(Millis most, const std::optional<TimeControl>& clock, Millis left);

}  // namespace inarow::games
