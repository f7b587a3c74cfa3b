// Who plays whom, under what terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "clients/connection/address.hpp"
#include "clients/match/command.hpp"
#include "clients/match/statistics.hpp"
#include "records/read.hpp"

namespace inarow::match {

struct Entrant {
    enum class Kind : std::uint8_t { Bot, Engine, Script };

    std::string name;  ///< As given, made safe to print.
    Kind kind{};
    Level level{};               ///< Of a bot.
    Command command;             ///< Of an engine or a script.
    bool answers_about = false;  ///< Of an engine, once it has been examined.
};

/// Reads `bot:LEVEL`, `engine:COMMAND` or `script:COMMAND`, or throws UsageError.
Entrant parse_entrant(const std::string& text);

struct Timing {
    std::optional<TimeControl> clock;
    std::optional<Millis> move;  ///< There is this or a clock, or both.
    Millis margin{1000};         ///< How far past `move` an engine or script may go.
    Millis start{10'000};        ///< For an engine to answer START, or a script to join.

    /// How long a built-in bot may think, with `left` on its clock.
    [[nodiscard]] Millis thinking_time(std::optional<Millis> left) const;
};

/// One game of the schedule.
struct Pairing {
    std::size_t number = 0;  ///< From 1.
    BySide<std::size_t> entrants;
    Opening opening;
};

struct Plan {
    std::vector<Entrant> entrants;
    Rules rules;
    Timing timing;
    std::vector<Opening> openings;
    std::size_t games_per_pair = 100;
    std::size_t concurrency = 1;
    std::uint64_t seed = 0;
    std::optional<Sprt> sprt;
    std::optional<connection::ServerAddress> server;  ///< None: start one.
    std::string ca_file;

    [[nodiscard]] std::size_t game_count() const;
    /// Every pair plays an opening from both sides before the next opening, so a match cut short is still fair.
    [[nodiscard]] Pairing pairing(std::size_t number) const;
};

}  // namespace inarow::match
