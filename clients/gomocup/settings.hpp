#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules.hpp"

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
    /// Leaves a margin for answering, and time for the rest of the match.
    [[nodiscard]] Milliseconds thinking_time() const;
    /// Returns as much as a search of that length can use, within the memory limit.
    [[nodiscard]] std::size_t table_bytes() const;

private:
    std::optional<std::string> set_rule(std::int64_t bits);

    Variant variant_ = Variant::Freestyle;
    std::optional<Milliseconds> turn_;
    std::optional<Milliseconds> match_;  ///< Zero is no limit.
    std::optional<Milliseconds> told_left_;
    Milliseconds spent_{};
    std::int64_t memory_ = 0;  ///< Zero is no limit.
};

}  // namespace inarow::gomocup
