#pragma once

#include <optional>
#include <tuple>

#include "server/platform/db/record.hpp"
#include "server/platform/db/schema.hpp"
#include "server/platform/time.hpp"

namespace inarow {

/// The time by which old rows are deleted. Deleting cannot be undone, so a jump of the system's clock is believed only
/// once the server has run with it for a day. A long stop cannot be told from a jump, and is treated as one.
class RetentionClock {
public:
    static constexpr std::chrono::hours largest_step{1};
    static constexpr std::chrono::hours probation{24};

    struct State {
        WallTime believed;
        Millis doubted_for{};

        static constexpr auto stored_fields() {
            return std::tuple{Tag{1, &State::believed}, Tag{2, &State::doubted_for}};
        }
    };

    static Tables tables();

    /// Gives `wall`, or an earlier time while that is in doubt. It keeps its state in the caller's transaction.
    WallTime read(Sql& sql, WallTime wall, Instant now);

private:
    std::optional<State> state_;
    Instant read_at_;
    std::optional<Instant> saved_at_;
    bool in_doubt_ = false;
};

}  // namespace inarow
