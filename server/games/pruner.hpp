#pragma once

#include <cstdint>
#include <optional>

#include "server/platform/db/store.hpp"

namespace inarow::games {

/// Deletes the games that ended longer ago than `kept`, oldest first, and passes over those on a damaged page.
class Pruner {
public:
    Pruner(Store& store, Millis kept);
    Pruner(const Pruner&) = delete;
    Pruner& operator=(const Pruner&) = delete;

private:
    bool prune(Transaction& transaction, const PruningRound& round);
    bool narrow_down(const std::exception& failure);

    /// These are values of `finished_us`.
    struct Range {
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    Millis kept_;
    std::optional<Range> in_hand_;
    std::int64_t passed_over_ = 0;
    /// A portion that ended here has failed, so its games are deleted one at a time.
    std::int64_t suspect_until_ = 0;
};

}  // namespace inarow::games
