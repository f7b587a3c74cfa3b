#include "server/players/scrubber.hpp"

#include <fmt/format.h>

#include "server/platform/log.hpp"

namespace inarow::players {

Scrubber::Scrubber(Store& store) : store_(store) {
    if (store.is_shared()) return;
    store.every(std::chrono::minutes(1), [this](Transaction& transaction) {
        if (is_due_) scrub_after(transaction);
        return false;
    });
}

void Scrubber::scrub_after(Transaction& transaction) {
    if (transaction.is_shared()) return;
    transaction.after_commit([this] { scrub(); });
}

void Scrubber::scrub() {
    // Moves wait for a checkpoint, and any guest can ask for one.
    constexpr Rate rate{0.2, 5};
    is_due_ = true;
    if (bucket_.take(rate, std::chrono::steady_clock::now())) return;
    try {
        is_due_ = !store_.empty_log();
    } catch (const StoreFailure& failure) {
        log::warning(fmt::format("cannot empty the write-ahead log for now: {}", failure.what()));
    }
}

}  // namespace inarow::players
