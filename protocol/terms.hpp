// The values that requests and server messages are made of.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/bot.hpp"
#include "engine/position.hpp"

namespace inarow {

using Millis = std::chrono::milliseconds;

enum class Opponent : std::uint8_t { Anyone, Human, Bot, Friend };
enum class OfferState : std::uint8_t { Open, Declined, Withdrawn };

// Stored games hold the numbers of these two: add at the end only.
enum class OfferKind : std::uint8_t { Draw, Takeback, Rematch };
enum class Reason : std::uint8_t { Line, Full, Resign, Timeout, Abandoned, Agreed, Aborted };

struct TimeControl {
    Millis initial{};
    Millis increment{};

    bool operator==(const TimeControl&) const = default;
};

/// What two players must agree on, after defaults.
struct Settings {
    Rules rules;
    std::optional<TimeControl> clock;
    std::vector<Cell> opening;

    bool operator==(const Settings&) const = default;
};

struct Result {
    std::optional<Side> winner;
    Reason reason = Reason::Aborted;
    std::vector<Cell> line;

    bool operator==(const Result&) const = default;
};

}  // namespace inarow
