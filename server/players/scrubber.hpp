// SQLite's write-ahead log keeps old pages until they happen to be overwritten, and with them what has been erased.
#pragma once

#include "server/platform/db/store.hpp"
#include "server/platform/limits/token_bucket.hpp"

namespace inarow::players {

/// Empties the log after an erasure. Only the store's thread uses it, and with PostgreSQL it does nothing.
class Scrubber {
public:
    explicit Scrubber(Store& store);

    /// It is done before the transaction's results are given, or else within a minute.
    void scrub_after(Transaction& transaction);

private:
    void scrub();

    Store& store_;
    bool is_due_ = false;
    TokenBucket bucket_;
};

}  // namespace inarow::players
