#include "clients/match/engine_process.hpp"

#include <algorithm>
#include <limits>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "clients/match/errors.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::match {
namespace {

using namespace std::chrono_literals;

bool says(std::string_view line, std::string_view word) {
    constexpr std::size_t enough = 32;
    return fold_typed(line.substr(0, enough)).starts_with(word);
}

int rule_number(Variant variant) {
    switch (variant) {
        case Variant::Standard:
            return 1;
        case Variant::Renju:
            return 4;
        case Variant::Caro:
            return 9;
        default:
            return 0;
    }
}

void check_legal(const Position& position, Cell cell) {
    const auto illegal = [&](std::string_view why) {
        return PlayerFault(fmt::format("illegal move: {},{} is {}", cell.col, cell.row, why));
    };
    const Legality legality = position.legality(cell);
    if (legality == Legality::OffBoard) throw illegal("off the board");
    if (legality == Legality::Occupied) throw illegal("occupied");
    if (legality == Legality::Forbidden) throw illegal(fmt::format("forbidden ({})", word_for(*position.foul(cell))));
}

/// An owner is 1 for the colour that moves next, and 2 for the other.
std::string list_stones(std::string_view command, const std::vector<Cell>& moves, bool with_owners) {
    std::string lines = fmt::format("{}\r\n", command);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const char* owner = !with_owners ? "" : i % 2 == moves.size() % 2 ? ",1" : ",2";
        lines += fmt::format("{},{}{}\r\n", moves[i].col, moves[i].row, owner);
    }
    return lines + "DONE";
}

/// Reads any number of "x,y", or returns nothing if the text holds anything else.
std::vector<Cell> parse_cells(std::string_view text) {
    std::istringstream words{std::string(text)};
    std::vector<Cell> cells;
    while (!(words >> std::ws).eof()) {
        Cell& cell = cells.emplace_back();
        char comma = 0;
        if (!(words >> cell.col >> comma >> cell.row) || comma != ',') return {};
    }
    return cells;
}

}  // namespace

std::optional<Cell> parse_engine_move(std::string_view text) {
    const auto cells = parse_cells(text);
    return cells.size() == 1 ? std::optional(cells.front()) : std::nullopt;
}

std::optional<std::deque<OpeningAction>> parse_swap2_answer(std::string_view text, std::size_t stones) {
    if (stones > 0 && fold_typed(text) == "swap") return std::deque<OpeningAction>{OpeningOption::X};
    const auto cells = parse_cells(text);
    std::deque<OpeningAction> actions(cells.begin(), cells.end());
    if (stones == 3 && cells.size() == 2) {
        actions.emplace_front(OpeningOption::PlaceTwo);
    } else if (cells.size() != (stones == 0 ? 3 : 1)) {
        return std::nullopt;
    }
    return actions;
}

EngineProcess::EngineProcess(const Entrant& entrant, const Rules& rules, const Timing& timing, const Poller& poller)
    : entrant_(entrant),
      rules_(rules),
      timing_(timing),
      poller_(poller),
      child_(poller, entrant.command, environment_without({})) {}

void EngineProcess::send(std::string_view line) {
    child_.write(fmt::format("{}\r\n", line));
}

std::optional<std::string> EngineProcess::read_answer(Instant deadline) {
    do {
        while (auto line = child_.take_line()) {
            if (!says(*line, "message") && !says(*line, "debug") && !fold_typed(*line).empty()) return line;
        }
        check_flooding(child_);
        if (child_.ended()) throw PlayerFault("crashed: " + child_.describe_end());
    } while (poller_.wait(deadline));
    return std::nullopt;
}

void EngineProcess::open_board() {
    send(rules_.rows == rules_.cols ? fmt::format("START {}", rules_.cols)
                                    : fmt::format("RECTSTART {},{}", rules_.cols, rules_.rows));
    const Instant deadline = now() + timing_.start;
    while (const auto answer = read_answer(deadline)) {
        if (says(*answer, "ok")) return;
        if (says(*answer, "error") || says(*answer, "unknown")) {
            throw TermsRefused(fmt::format("{} refuses the board size {}x{} of {}: {}", entrant_.name, rules_.cols,
                                           rules_.rows, word_for(rules_.variant), quote_output(*answer)));
        }
    }
    throw PlayerFault(describe_timeout(child_, fmt::format("no OK to START in {} ms", timing_.start.count())));
}

void EngineProcess::throw_rules_refused(std::string_view answer) const {
    throw TermsRefused(
        fmt::format("{} refuses the rules of {}: {}", entrant_.name, word_for(rules_.variant), quote_output(answer)));
}

std::optional<std::string> EngineProcess::probe() {
    // An engine that accepts a board too small for five can only mean a line right across it.
    if (rules_.k != std::min(5, std::max(rules_.rows, rules_.cols))) {
        throw TermsRefused(fmt::format("{} cannot be told the rules: the Gomocup protocol is for five in a row, not {}",
                                       entrant_.name, rules_.k));
    }
    try {
        open_board();
    } catch (const PlayerFault&) {
        if (!child_.ended()) return std::nullopt;  // It runs, so its games will show what is wrong with it.
        throw CannotPlay(fmt::format("cannot start {}: it ended before answering START, with {}", entrant_.name,
                                     child_.describe_end()));
    }
    try {
        // INFO has no answer unless it fails. So ask ABOUT twice, and see whether an error comes between the answers.
        send("ABOUT");
        const auto about = read_answer(now() + 2s);
        send(fmt::format("INFO rule {}", rule_number(rules_.variant)));
        send("ABOUT");
        const Instant deadline = now() + (about ? Duration(timing_.start) : 500ms);
        std::optional<std::string> answer;
        while ((answer = read_answer(deadline)) && answer != about) {
            if (says(*answer, "error")) throw_rules_refused(*answer);
        }
        end_game();
        return answer;
    } catch (const PlayerFault&) {
        return std::nullopt;
    }
}

void EngineProcess::start_game() {
    open_board();
    send(fmt::format("INFO rule {}", rule_number(rules_.variant)));
    send(fmt::format("INFO timeout_match {}", timing_.clock ? timing_.clock->initial.count() : 0));
}

/// Some engines, Rapfi among them, discard what arrives just after their move, while the search winds down.
void EngineProcess::wait_until_listening(Instant deadline) {
    constexpr Duration retry = 20ms;
    if (!entrant_.about) return poller_.sleep(*last_moved_ + retry - now());
    if (now() > *last_moved_ + 1s) return;
    do {
        send("ABOUT");
    } while (!read_answer(std::min(deadline, now() + retry)) && now() < deadline);
}

void EngineProcess::describe_position(const Position& position) {
    const std::vector<Cell>& moves = position.moves();
    if (moves.empty() && moves_known_.empty()) return send("BEGIN");
    if (moves.size() == moves_known_.size() + 1 &&
        std::equal(moves_known_.begin(), moves_known_.end(), moves.begin())) {
        return send(fmt::format("TURN {},{}", moves.back().col, moves.back().row));
    }
    send(list_stones("BOARD", moves, true));
}

bool EngineProcess::can_act(const GameView& view) const {
    if (view.opening().is_over() || !pending_.empty()) return true;
    return view.opening_rule() == OpeningRule::Swap2 &&
           (view.position().moves().empty() || !view.opening().options().empty());
}

OpeningAction EngineProcess::act(const GameView& view, const TurnTime& time) {
    if (view.opening().is_over()) return move(view, time);
    if (pending_.empty()) pending_ = play_swap2(view, time);
    OpeningAction action = std::move(pending_.front());
    pending_.pop_front();
    if (const auto* cell = std::get_if<Cell>(&action)) check_legal(view.position(), *cell);
    return action;
}

EngineProcess::Turn EngineProcess::begin_turn(const TurnTime& time) {
    const auto& [limit, allowed, left] = time;
    const Instant deadline = now() + allowed;
    if (last_moved_) {
        // What it said out of turn is no answer.
        poller_.wait(now());
        check_flooding(child_);
        child_.forget_output();
        wait_until_listening(deadline);
    }
    if (std::exchange(limit_told_, limit) != limit) send(fmt::format("INFO timeout_turn {}", limit.count()));
    // Its move has yet to travel to the server.
    const auto time_left = left ? (*left - std::min<Millis>(*left / 4, 50ms)).count() : std::numeric_limits<int>::max();
    send(fmt::format("INFO time_left {}", time_left));
    return {.allowed = allowed, .deadline = deadline};
}

void EngineProcess::note_other_answer(const std::string& answer, Turn& turn) const {
    // An engine may refuse ABOUT with an ERROR, and that answer may come late.
    const bool is_error = says(answer, "error") && answer != entrant_.about;
    if (is_error && !last_moved_ && fold_typed(answer).find("rule") != std::string::npos) throw_rules_refused(answer);
    // An engine that only complains of an INFO key goes on to move.
    if (const Instant soon = now() + 1s; is_error && soon < turn.deadline) {
        turn.deadline = soon;
        turn.error = answer;
    }
    if (answer.find("name=") == std::string::npos) turn.remark = ", only " + quote_output(answer);
}

void EngineProcess::throw_no_move(const Turn& turn) const {
    if (turn.error && !last_moved_) {
        throw TermsRefused(fmt::format("{} refuses to play {}: {}", entrant_.name, word_for(rules_.variant),
                                       quote_output(*turn.error)));
    }
    if (turn.error) throw PlayerFault(fmt::format("error: it answered {} and made no move", quote_output(*turn.error)));
    throw PlayerFault(describe_timeout(child_, fmt::format("no move in {} ms{}", turn.allowed.count(), turn.remark)));
}

Cell EngineProcess::move(const GameView& view, const TurnTime& time) {
    const Position& position = view.position();
    Turn turn = begin_turn(time);
    describe_position(position);
    while (const auto answer = read_answer(turn.deadline)) {
        const bool suggests = says(*answer, "suggest");
        const auto cell = parse_engine_move(suggests ? fold_typed(*answer).substr(7) : *answer);
        if (!cell) {
            note_other_answer(*answer, turn);
            continue;
        }
        if (cell == std::exchange(suggested_, std::nullopt)) continue;  // It is the echo of PLAY.
        check_legal(position, *cell);
        if (suggests) {
            send(fmt::format("PLAY {},{}", cell->col, cell->row));
            suggested_ = cell;
        }
        moves_known_ = position.moves();
        moves_known_.push_back(*cell);
        last_moved_ = now();
        return *cell;
    }
    throw_no_move(turn);
}

std::deque<OpeningAction> EngineProcess::play_swap2(const GameView& view, const TurnTime& time) {
    const std::vector<Cell>& moves = view.position().moves();
    Turn turn = begin_turn(time);
    send(list_stones("SWAP2BOARD", moves, false));
    bool listed_owners = false;
    while (const auto answer = read_answer(turn.deadline)) {
        if (auto actions = parse_swap2_answer(*answer, moves.size())) {
            last_moved_ = now();
            return std::move(*actions);
        }
        // Rapfi 0.43 drops stones that have no owner, and then answers as for an empty board.
        if (parse_swap2_answer(*answer, 0) && !std::exchange(listed_owners, true)) {
            send(list_stones("SWAP2BOARD", moves, true));
        }
        // An engine's refusal of ABOUT may still be on its way, but never before its first move.
        if (!last_moved_ && says(*answer, "unknown")) {
            throw TermsRefused(fmt::format("{} does not play swap2: {}", entrant_.name, quote_output(*answer)));
        }
        note_other_answer(*answer, turn);
    }
    throw_no_move(turn);
}

void EngineProcess::end_game() {
    send("END");
    child_.let_end();
}

}  // namespace inarow::match
