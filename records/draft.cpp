#include "records/draft.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "protocol/words.hpp"
#include "records/result.hpp"
#include "records/saved_text.hpp"

namespace inarow::records {
namespace {

std::string_view colour(Side side) {
    return side == Side::X ? "black" : "white";
}

std::string describe(Cell cell) {
    if (cell.row >= 0 && cell.col >= 0 && cell.col < max_board_side) return to_string(cell);
    return fmt::format("column {}, row {}", cell.col + 1, cell.row + 1);
}

std::string why_illegal(const Position& position, Cell cell) {
    const Rules& rules = position.rules();
    switch (position.legality(cell)) {
        case Legality::GameOver:
            return fmt::format("{} comes after the game is over under {} rules", describe(cell), rules_name(rules));
        case Legality::OffBoard:
            return fmt::format("{} is off the board, which is {}x{}", describe(cell), rules.cols, rules.rows);
        case Legality::Forbidden:
            return fmt::format("{} is forbidden in renju ({})", describe(cell), word_for(*position.foul(cell)));
        default:
            return fmt::format("{} is already occupied", describe(cell));
    }
}

bool keeps_game_going(Position& position, Cell cell) {
    if (position.legality(cell) != Legality::Legal) return false;
    position.play(cell);
    const bool going = !position.outcome();
    position.undo();
    return going;
}

/// Brings to the front a setup stone of the side to move, leaving for last those that would end the game.
void order_setup(Position& position, std::span<Stone> stones) {
    const auto end = std::ranges::find(stones, false, &Stone::setup);
    const auto in_turn = [&](const Stone& stone) { return stone.side == position.turn(); };
    auto chosen = std::find_if(stones.begin(), end, [&](const Stone& stone) {
        return in_turn(stone) && keeps_game_going(position, stone.at);
    });
    if (chosen == end) chosen = std::find_if(stones.begin(), end, in_turn);
    if (chosen == end) {
        throw RecordError(stones.front().line,
                          fmt::format("too many {} setup stones for a game in which the sides take turns",
                                      colour(other(position.turn()))));
    }
    std::rotate(stones.begin(), chosen, chosen + 1);
}

RecordError out_of_turn(const Stone& stone, Side turn) {
    if (!stone.after_pass) {
        return {stone.line, fmt::format("{} plays {} out of turn", colour(other(turn)), describe(stone.at))};
    }
    return {stone.line, fmt::format("{} passes before {}, and a game that goes on after a pass cannot be shown",
                                    colour(turn), describe(stone.at))};
}

}  // namespace

RecordError unknown_format() {
    return {0, "it is in none of the formats that are read: SGF, psq, PlayOK's text, or a list of cells such as h8 i9"};
}

void Draft::add(Stone stone) {
    if (std::cmp_greater(stones.size(), max_board_side * max_board_side)) {
        throw RecordError(stone.line, "more moves than any board has cells");
    }
    stone.after_pass = std::exchange(passed, false);
    stones.push_back(stone);
}

void Draft::pass() {
    passed = true;
    warn("A pass is left out.");
}

void Draft::warn(std::string_view sentence) {
    constexpr std::size_t most_warnings = 6;
    if (warnings.size() < most_warnings && std::ranges::find(warnings, sentence) == warnings.end()) {
        warnings.push_back(printable(sentence));
    }
}

void Draft::read_result(std::string_view text) {
    const std::string folded = fold_typed(text);
    stated_result = parse_result(folded);
    if (stated_result || folded.empty() || folded == "?" || folded == "*" || folded == "unknown") return;
    warn(fmt::format("The stated result {} is not understood, and is left out.", excerpt(text)));
}

void Draft::read_rules_name(std::string_view folded) {
    std::string joined(folded);
    std::erase_if(joined, [](char c) { return c == ' ' || c == '-'; });
    for (const OpeningRule rule : {OpeningRule::Swap2, OpeningRule::Taraguchi10}) {
        if (joined.find(word_for(rule)) != std::string::npos) opening_rule = rule;
    }

    // "gomoku" is last because it also serves as a family name, as in "standard gomoku".
    static constexpr std::array<std::pair<std::string_view, Variant>, 11> known{{
        {"renju", Variant::Renju},
        {"yamaguchi", Variant::Renju},
        {"soosyrv", Variant::Renju},
        {"taraguchi", Variant::Renju},
        {"caro", Variant::Caro},
        {"standard", Variant::Standard},
        {"freestyle", Variant::Freestyle},
        {"fastgame", Variant::Freestyle},
        {"tictactoe", Variant::TicTacToe},
        {"tic-tac-toe", Variant::TicTacToe},
        {"gomoku", Variant::Gomoku},
    }};
    const auto found = std::ranges::find_if(
        known, [&](const auto& entry) { return folded.find(entry.first) != std::string_view::npos; });
    if (found == known.end()) return;
    rules.variant = found->second;
    for (const std::string_view word : split(folded)) {
        if (word.starts_with("k=")) rules.k = parse_integer(word.substr(2)).value_or(0);
    }
}

std::string rules_name(const Rules& rules, OpeningRule opening_rule) {
    std::string name(word_for(rules.variant));
    if (rules.k != default_rules(rules.variant).k) name += fmt::format(" k={}", rules.k);
    if (opening_rule != OpeningRule::None) name.append(" ").append(word_for(opening_rule));
    return name;
}

Record replay(Draft draft, const Rules& rules) {
    Record record{.rules = rules,
                  .names = std::move(draft.names),
                  .ending = draft.stated_result,
                  .comment = std::move(draft.comment),
                  .dates = std::move(draft.dates)};
    if (!find_opening_rule_problem(rules, draft.opening_rule)) record.opening_rule = draft.opening_rule;
    Position position(rules);
    for (std::span<Stone> rest = draft.stones; !rest.empty(); rest = rest.subspan(1)) {
        if (rest.front().setup) order_setup(position, rest);
        const Stone& stone = rest.front();
        if (stone.side && stone.side != position.turn()) throw out_of_turn(stone, position.turn());
        // Referees record the move that lost by being illegal.
        const Legality legality = position.legality(stone.at);
        const bool last = rest.size() == 1;
        if (legality == Legality::Legal) {
            position.play(stone.at);
        } else if (last && legality == Legality::Forbidden) {
            record.foul = stone.at;
        } else if (last && legality == Legality::Occupied && draft.has_winner) {
            draft.warn(fmt::format("The last move is left out, since {}.", why_illegal(position, stone.at)));
        } else {
            throw RecordError(stone.line, why_illegal(position, stone.at));
        }
    }
    record.moves = position.moves();
    if (const auto& outcome = position.outcome()) {
        if (record.ending && record.ending->winner != outcome->winner) {
            draft.warn("The stated result is left out, since the board shows another.");
        }
        record.ending = Conclusion{outcome->winner, outcome->winner ? Reason::Line : Reason::Full};
    } else if (!record.ending && (record.foul || draft.has_winner)) {
        record.ending = Conclusion{other(position.turn()), draft.forfeit_reason};
        if (!draft.forfeit_cause.empty()) record.comment = forfeit_comment(position.turn(), draft.forfeit_cause);
    }
    // The rules hold in a mirror too, and turning the game over last lets errors name cells as the file does.
    if (draft.rows_from_bottom) {
        for (Cell& move : record.moves) move.row = rules.rows - 1 - move.row;
        if (record.foul) record.foul->row = rules.rows - 1 - record.foul->row;
    }
    record.warnings = std::move(draft.warnings);
    return record;
}

Opening opening_of(Draft draft, const Rules& rules) {
    const int line = draft.stones.empty() ? draft.rules_line : draft.stones.back().line;
    if (const RulesHint& file = draft.rules; file.rows && (file.rows != rules.rows || file.cols != rules.cols)) {
        throw RecordError(draft.rules_line,
                          fmt::format("this opening is for a board of {}x{}, but the games are on {}x{}", *file.cols,
                                      *file.rows, rules.cols, rules.rows));
    }
    draft.stated_result.reset();
    draft.has_winner = false;
    Record record = replay(std::move(draft), rules);
    if (record.foul) throw RecordError(line, why_illegal(final_position(record), *record.foul));
    if (record.ending) throw RecordError(line, "this opening is a finished game");
    return std::move(record.moves);
}

}  // namespace inarow::records
