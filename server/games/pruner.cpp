#include "server/games/pruner.hpp"

#include <utility>

#include "server/games/repository.hpp"

namespace inarow::games {

Pruner::Pruner(Store& store, Millis kept) : kept_(kept) {
    store.prune_with(std::bind_front(&Pruner::prune, this), std::bind_front(&Pruner::narrow_down, this));
}

bool Pruner::prune(Transaction& transaction, const PruningRound& round) {
    in_hand_.reset();
    transaction.lock({archive_lock()});
    const std::chrono::microseconds cutoff = (round.now - kept_).time_since_epoch();
    const auto ends = first_column<std::int64_t>(transaction.run(
        "SELECT finished_us FROM games WHERE finished_us > $1 AND finished_us < $2 ORDER BY finished_us LIMIT $3",
        {passed_over_, cutoff.count(), round.portion}));
    if (ends.empty()) return false;
    in_hand_ = Range{ends.front(), ends.front() <= suspect_until_ ? ends.front() : ends.back()};
    transaction.run("DELETE FROM games WHERE finished_us BETWEEN $1 AND $2", {in_hand_->first, in_hand_->last});
    return ends.size() == round.portion || in_hand_->last < ends.back();
}

bool Pruner::narrow_down(const std::exception& failure) {
    const auto failed = std::exchange(in_hand_, std::nullopt);
    if (!failed || !is_damage(failure)) return false;
    if (failed->first == failed->last) {
        report_failure("an old game cannot be deleted", failure);
        passed_over_ = failed->last;
    } else {
        suspect_until_ = failed->last;
    }
    return true;
}

}  // namespace inarow::games
