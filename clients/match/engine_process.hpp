// This is the manager's side of the Gomocup protocol.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "clients/match/child_process.hpp"
#include "clients/match/game_view.hpp"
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
    /// Returns a legal action. One answer to SWAP2BOARD may be several, which come one for each call.
    OpeningAction act(const GameView& view);
    void end_game();

private:
    struct Turn {
        Millis allowed{};
        Instant deadline;
        std::string remark;  ///< It quotes the last line that was not the answer, for the cause of a timeout.
    };

    void send(std::string_view line);
    /// Returns the next line that is neither MESSAGE nor DEBUG, or none at the deadline.
    std::optional<std::string> read_answer(Instant deadline);
    void open_board();
    void wait_until_listening(Instant deadline);
    /// Tells the engine its time, once it is listening.
    Turn begin_turn(std::optional<Millis> left);
    void describe_position(const Position& position);
    Cell move(const GameView& view);
    std::deque<OpeningAction> play_swap2(const GameView& view);
    void note_other_answer(const std::string& answer, Turn& turn) const;
    [[noreturn]] void throw_timeout(const Turn& turn) const;
    [[noreturn]] void throw_rules_refused(std::string_view answer) const;

    const Entrant& entrant_;
    const Plan& plan_;
    const Poller& poller_;
    ChildProcess child_;
    std::size_t moves_known_ = 0;
    std::optional<Instant> last_moved_;
    std::deque<OpeningAction> pending_;
    std::optional<Cell> suggested_;
};

/// Reads "x,y". The cell may be off the board.
std::optional<Cell> parse_engine_move(std::string_view text);

/// Reads the answer to a SWAP2BOARD that listed this many stones, or returns none if it cannot be one.
std::optional<std::deque<OpeningAction>> parse_swap2_answer(std::string_view text, std::size_t stones);

}  // namespace inarow::match
