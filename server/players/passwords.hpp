// Argon2id, on a few threads of low priority, away from the network and the store.
#pragma once

#include <optional>
#include <string>

#include "server/platform/workers.hpp"

namespace inarow::players {

/// Without a hash it gives false, and takes as long. It is slow, so call it only in Passwords::run().
bool matches_hash(const std::string& password, const std::optional<std::string>& hash);

class Passwords {
public:
    explicit Passwords(std::size_t threads);

    // These are as in Workers.
    void start() { workers_.start(); }
    void stop() { workers_.stop(); }
    bool step() { return workers_.step(); }

    // Both throw Refusal if too many are waiting, or memory is short.

    /// Gives what `work` gave on one of the threads.
    Async<bool> run(EventLoop& loop, const std::function<bool()>& work);
    /// The hash holds its own salt and parameters.
    Async<std::string> hash(EventLoop& loop, const std::string& password);

private:
    Workers workers_;
};

}  // namespace inarow::players
