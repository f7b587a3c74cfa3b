// A plan says who plays whom, and on what terms.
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

    std::string name;  ///< It is safe to print. Without a NAME, it is the whole argument.
    Kind kind{};
    Level level{};                       ///< Only a bot has one.
    Command command;                     ///< Only an engine or a script has one.
    bool named = false;                  ///< It was given a NAME.
    std::optional<std::string> about;    ///< Probing an engine finds its answer to ABOUT, if it gives one.
    std::optional<std::string> problem;  ///< This says why it cannot play, if that is known before any game.
    std::string probe_errors;            ///< This is the standard error of a probe that found a problem.
};

/// Reads `bot:LEVEL`, `engine:COMMAND` or `script:COMMAND`, with or without `NAME=` before it, or throws UsageError.
/// A command that cannot start becomes the entrant's `problem`.
Entrant parse_entrant(const std::string& text);

/// Holds an engine's times for one turn.
struct TurnTime {
    Millis limit{};              ///< It is told to move within this.
    Millis allowed{};            ///< It is waited for this long.
    std::optional<Millis> left;  ///< This is on its clock.
};

struct Timing {
    std::optional<TimeControl> clock;
    std::optional<Millis> move;  ///< There is this or a clock, or both.
    Millis margin{1000};         ///< An engine or a script may go this far past `move`.
    Millis start{10'000};        ///< An engine has this long to answer START, and a script to join.

    /// Returns how long a built-in bot may think, with `left` on its clock.
    [[nodiscard]] Millis thinking_time(std::optional<Millis> left) const;
    /// Returns an engine's times in a match, where it may spend its clock as it likes.
    [[nodiscard]] TurnTime turn_time(std::optional<Millis> left) const;
};

/// A pairing is one game of the schedule.
struct Pairing {
    std::size_t number = 0;        ///< It counts from 1.
    BySide<std::size_t> entrants;  ///< Under an opening rule, x is the opener.
    Opening opening;
};

struct Plan {
    std::vector<Entrant> entrants;
    Rules rules;
    OpeningRule opening_rule = OpeningRule::None;
    Timing timing;
    std::vector<Opening> openings;
    std::size_t games_per_pair = 100;
    std::size_t concurrency = 1;
    std::uint64_t seed = 0;
    std::optional<Sprt> sprt;
    std::optional<connection::ServerAddress> server;  ///< Without one, the match starts its own.
    std::string ca_file;

    [[nodiscard]] bool is_round_robin() const { return entrants.size() > 2; }
    [[nodiscard]] std::size_t game_count() const;
    /// Every pair plays an opening from both sides before the next opening, so a match cut short is still fair.
    [[nodiscard]] Pairing pairing(std::size_t number) const;
};

}  // namespace inarow::match
