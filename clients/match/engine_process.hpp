// This is the manager's side of the Gomocup protocol.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "clients/match/child_process.hpp"
#include "clients/match/plan.hpp"

namespace inarow::match {

/// Runs an engine for one game only, so that no game can affect the next. Its faults are thrown as PlayerFault, and a
/// refusal of the terms as UsageError.
class EngineProcess {
public:
    EngineProcess(const Entrant& entrant, const Plan& plan, const Poller& poller);

    /// Throws UsageError unless the engine starts and accepts the terms. Returns whether it answers ABOUT.
    bool probe();

    void start_game();
    /// Returns a legal move. `left` is the time on its clock.
    Cell move(const Position& position, std::optional<Millis> left);
    void end_game();

private:
    void send(std::string_view line);
    /// Returns the next line that is neither MESSAGE nor DEBUG, or none at the deadline.
    std::optional<std::string> read_answer(Instant deadline);
    void open_board();
    void wait_until_listening(Instant deadline);
    void describe_position(const Position& position);
    [[noreturn]] void throw_rules_refused(std::string_view answer) const;

    const Entrant& entrant_;
    const Plan& plan_;
    const Poller& poller_;
    ChildProcess child_;
    std::size_t moves_known_ = 0;
    Instant last_moved_;
    std::optional<Cell> suggested_;
};

/// Reads "x,y". The cell may be off the board.
std::optional<Cell> parse_engine_move(std::string_view text);

}  // namespace inarow::match
