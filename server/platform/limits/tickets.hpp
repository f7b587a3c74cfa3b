#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

namespace inarow {

/// How much of something costly may be in hand at once, for each key and in all. Any thread may use it.
class Tickets {
    using Held = std::multiset<std::string>;

    struct Release {
        Tickets* tickets;
        void operator()(const std::string* key) const;
    };

public:
    struct Most {
        std::size_t each = 0;
        std::size_t in_all = 0;
    };
    /// It counts until it is destroyed.
    using Ticket = std::unique_ptr<const std::string, Release>;

    explicit Tickets(Most most) : most_(most) {}

    /// Gives none past either limit.
    std::optional<Ticket> try_take(const std::string& key);

private:
    Most most_;
    std::mutex mutex_;
    Held held_;
};

}  // namespace inarow
