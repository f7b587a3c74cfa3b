#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/bot.hpp"

namespace inarow::gomocup {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// Holds what the manager has said with INFO, and what follows from it.
class Settings {
public:
    /// Returns a warning if the value cannot be honoured. Unknown keys are ignored, as the protocol asks.
    std::optional<std::string> set(std::string_view key, std::string_view value);

    void start_game();
    /// Keeps the match clock, for managers that do not send `time_left`.
    void spend(Milliseconds time);

    [[nodiscard]] Variant variant() const { return variant_; }
    /// Saves time where the match's clock is the tighter limit.
    [[nodiscard]] Pace pace() const;
    /// Leaves a margin for answering, and time for the rest of the match.
    [[nodiscard]] Milliseconds thinking_time(Pace pace) const;
    /// Returns as many as were asked for, within the memory limit.
    [[nodiscard]] std::size_t threads() const;
    /// Returns as much as a search of that length can use, within the memory limit.
    [[nodiscard]] std::size_t table_bytes() const;

private:
    std::optional<std::string> set_rule(std::int64_t bits);
    [[nodiscard]] std::optional<Milliseconds> time_left() const;
    [[nodiscard]] Milliseconds turn_limit() const;

    Variant variant_ = Variant::Freestyle;
    std::optional<Milliseconds> turn_;
    std::optional<Milliseconds> match_;  ///< Zero is no limit.
    std::optional<Milliseconds> told_left_;
    Milliseconds spent_{};
    std::int64_t memory_ = 0;  ///< Zero is no limit.
    std::int64_t threads_ = 1;
};

}  // namespace inarow::gomocup
