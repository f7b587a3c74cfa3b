// The manager's side of the Gomocup protocol.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "clients/match/plan.hpp"
#include "clients/match/waiter.hpp"

namespace inarow::match {

/// An engine, started for one game so that no game can affect the next. Its faults are thrown as PlayerFault, and a
/// refusal of the terms as UsageError.
class EngineProcess {
public:
    EngineProcess(const Entrant& entrant, const Plan& plan, const Waiter& waiter);

    /// Instead of a game: throws UsageError unless the engine starts and accepts the terms. Returns `answers_about`.
    bool probe();

    void start_game();
    /// A legal move. `left` is the time on its clock.
    Cell move(const Position& position, std::optional<Millis> left);
    void end_game();

private:
    void send(std::string_view line);
    /// The next line that is not mere talk, or none at the deadline.
    std::optional<std::string> read_answer(Instant deadline);
    void open_board();
    void wait_until_listening(Instant deadline);
    void describe_position(const Position& position);
    [[noreturn]] void refuse_rules(std::string_view answer) const;

    const Entrant& entrant_;
    const Plan& plan_;
    const Waiter& waiter_;
    ChildProcess child_;
    std::size_t moves_known_ = 0;
    Instant last_moved_;
    std::optional<Cell> suggested_;
};

/// Reads "x,y". The cell may be off the board.
std::optional<Cell> parse_engine_move(std::string_view text);

}  // namespace inarow::match
