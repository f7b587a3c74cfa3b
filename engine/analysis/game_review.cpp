#include "engine/analysis/game_review.hpp"

#include <algorithm>
#include <utility>

namespace inarow::analysis {
namespace {

/// A thread takes this many moves in a row, since the first of them costs twice as much.
constexpr std::size_t moves_per_claim = 5;

}  // namespace

GameReview::GameReview(Position start, std::vector<Cell> moves, unsigned threads)
    : start_(std::move(start)), moves_(std::move(moves)), promises_(moves_.size()) {
    for (auto& promise : promises_) results_.push_back(promise.get_future());
    while (threads_.size() < std::max(threads, 1U) && threads_.size() * moves_per_claim < moves_.size()) {
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
}

void GameReview::work(const std::stop_token& stop) {
    Analyser analyser;
    Position position = start_;
    std::size_t played = 0;
    for (std::size_t first = 0; (first = claimed_.fetch_add(moves_per_claim)) < moves_.size();) {
        for (; played < std::min(first + moves_per_claim, moves_.size()); position.play(moves_[played++])) {
            if (played < first) continue;
            auto review = analyser.review(position, moves_[played], [&] { return stop.stop_requested(); });
            if (!review) return;
            promises_[played].set_value(std::move(*review));
        }
    }
}

}  // namespace inarow::analysis
