#pragma once

#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "engine/analysis/analyser.hpp"

namespace inarow::analysis {

/// Reviews a game on several threads, with the same results as one `Analyser`. Destroying it stops them.
class GameReview {
public:
    /// The moves must be legal in turn from the start.
    GameReview(Position start, std::vector<Cell> moves, unsigned threads);

    /// Waits for the review of the next move. There must be one.
    ReviewedMove next() { return results_[taken_++].get(); }

private:
    void work(const std::stop_token& stop);

    const Position start_;
    const std::vector<Cell> moves_;
    std::vector<std::promise<ReviewedMove>> promises_;
    std::vector<std::future<ReviewedMove>> results_;
    std::size_t taken_ = 0;
    std::atomic<std::size_t> claimed_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace inarow::analysis
