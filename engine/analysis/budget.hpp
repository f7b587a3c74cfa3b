#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace inarow::analysis {

/// A limit on work, in nodes and by the caller's clock. A node is one move on an ordinary board. What a part of a
/// budget spends, the whole spends too.
class Budget {
public:
    static constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

    /// `time_is_up` may be empty. It is asked about every tenth of a millisecond, and never after it has said yes.
    explicit Budget(std::int64_t nodes, std::function<bool()> time_is_up = {})
        : left_(nodes), time_is_up_(std::move(time_is_up)) {}
    Budget(Budget& whole, std::int64_t nodes, std::function<bool()> time_is_up = {})
        : whole_(&whole), left_(nodes), time_is_up_(std::move(time_is_up)) {}
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    void spend(std::int64_t nodes) {
        for (Budget* budget = this; budget != nullptr; budget = budget->whole_) budget->charge(nodes);
    }

    [[nodiscard]] bool is_spent() const { return left_ <= 0 || (whole_ != nullptr && whole_->is_spent()); }
    [[nodiscard]] std::int64_t used() const { return used_; }

private:
    static constexpr std::int64_t nodes_per_reading = 200;

    void charge(std::int64_t nodes) {
        used_ += nodes;
        left_ -= nodes;
        if (used_ < next_reading_ || left_ <= 0) return;
        next_reading_ = used_ + nodes_per_reading;
        if (time_is_up_ && time_is_up_()) left_ = 0;
    }

    Budget* whole_ = nullptr;
    std::int64_t left_;
    std::int64_t used_ = 0;
    std::int64_t next_reading_ = nodes_per_reading;
    std::function<bool()> time_is_up_;
};

}  // namespace inarow::analysis
