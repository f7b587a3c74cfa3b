// This is the manager's side of the Gomocup protocol.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clients/match/child_process.hpp"
#include "clients/match/game_view.hpp"
#include "clients/match/plan.hpp"

namespace inarow::match {

/// Runs an engine for one game only, so that no game can affect the next. Its faults are thrown as PlayerFault, and a
/// refusal of the terms as TermsRefused.
class EngineProcess {
public:
    EngineProcess(const Entrant& entrant, const Rules& rules, const Timing& timing, const Poller& poller);

    /// Throws CannotPlay unless the engine starts and accepts the terms. Returns its answer to ABOUT, if it has one.
    std::optional<std::string> probe();

    void start_game();
    /// Whether the protocol can ask for the next action. Of the opening rules it has only Swap2, in whole turns.
    [[nodiscard]] bool can_act(const GameView& view) const;
    /// Returns a legal action. One answer to SWAP2BOARD may be several, which come one for each call.
    OpeningAction act(const GameView& view, const TurnTime& time);
    void end_game();

    ChildProcess& process() { return child_; }

private:
    struct Turn {
        Millis allowed{};
        Instant deadline;
        std::string remark;  ///< It quotes the last line that was not the answer, for the cause of a timeout.
        std::optional<std::string> error;  ///< This is the ERROR that brought the deadline forward.
    };

    void send(std::string_view line);
    /// Returns the next line that is neither MESSAGE nor DEBUG, or none at the deadline.
    std::optional<std::string> read_answer(Instant deadline);
    void open_board();
    void wait_until_listening(Instant deadline);
    /// Tells the engine its time, once it is listening.
    Turn begin_turn(const TurnTime& time);
    void describe_position(const Position& position);
    Cell move(const GameView& view, const TurnTime& time);
    std::deque<OpeningAction> play_swap2(const GameView& view, const TurnTime& time);
    void note_other_answer(const std::string& answer, Turn& turn) const;
    [[noreturn]] void throw_no_move(const Turn& turn) const;
    [[noreturn]] void throw_rules_refused(std::string_view answer) const;

    const Entrant& entrant_;
    Rules rules_;
    Timing timing_;
    const Poller& poller_;
    ChildProcess child_;
    std::vector<Cell> moves_known_;
    std::optional<Millis> limit_told_;
    std::optional<Instant> last_moved_;
    std::deque<OpeningAction> pending_;
    std::optional<Cell> suggested_;
};

/// Reads "x,y". The cell may be off the board.
std::optional<Cell> parse_engine_move(std::string_view text);

/// Reads the answer to a SWAP2BOARD that listed this many stones, or returns none if it cannot be one.
std::optional<std::deque<OpeningAction>> parse_swap2_answer(std::string_view text, std::size_t stones);

}  // namespace inarow::match
