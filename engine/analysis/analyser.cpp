#include "engine/analysis/analyser.hpp"

#include "engine/analysis/review.hpp"
#include "engine/analysis/variations.hpp"

namespace inarow::analysis {

struct Analyser::Memory {
    Workspace workspace;
    Reviewer reviewer{workspace};
};

Analyser::Analyser() = default;
Analyser::~Analyser() = default;

Analyser::Memory& Analyser::memory() {
    if (!memory_) memory_ = std::make_unique<Memory>();
    return *memory_;
}

std::vector<Variation> Analyser::analyse(const Position& position, int count, const TimeUsed& time_used) {
    if (position.outcome() || count < 1) return {};
    return best_variations(memory().workspace, position, static_cast<std::size_t>(count), time_used);
}

std::optional<ReviewedMove> Analyser::review(const Position& before, Cell played, const ShouldStop& should_stop) {
    return memory().reviewer.review(before, played, should_stop);
}

}  // namespace inarow::analysis
