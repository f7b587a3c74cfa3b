#include "clients/console/replay.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "clients/console/board.hpp"
#include "clients/console/input.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::console {
namespace {

void show_position(Terminal& terminal, const Record& record, int ply) {
    Position position(record.rules);
    for (int index = 0; index < ply; ++index) position.play(record.moves[index]);
    Marks marks{.moves = position.moves()};
    if (position.outcome()) {
        marks.line = position.outcome()->line;
    } else {
        marks.forbidden = position.forbidden_cells();
    }
    if (ply > 0) {
        marks.last = position.moves().back();
        terminal.say(phrase::replayed, ply, word_for(other(position.turn())),
                     terminal.display().name(*marks.last, record.rules.rows));
    }
    terminal.print_verbatim(
        draw_board({record.rules.cols, position.cells()}, marks, terminal.colour(), terminal.display()));
    if (!marks.forbidden.empty()) terminal.say(phrase::forbidden_legend);
}

/// Returns the move to show next, or none to stop.
std::optional<int> ask_for_step(Terminal& terminal, int ply, int last) {
    while (true) {
        const auto line = terminal.wait(tr(phrase::replay_prompt, ply, last));
        if (!line) continue;
        const auto word = fold_typed(*line);
        if (word == "q" || is(parse_input(word), Command::Quit)) return std::nullopt;
        if (word.empty() || word == "n" || word == "next") return ply + 1;
        if (word == "b" || word == "back") return std::max(ply - 1, 0);
        if (word == "e" || word == "end") return last;
        if (const auto number = parse_number(word)) return std::clamp(*number, 0, last);
        terminal.say(phrase::replay_help);
    }
}

}  // namespace

void show_conclusion(Terminal& terminal, const Record& record) {
    const auto& ending = record.ending;
    const std::string loser(ending && ending->winner ? word_for(other(*ending->winner)) : "");
    if (record.foul) {
        const auto foul = final_position(record).foul(*record.foul);
        if (foul)
            terminal.say(phrase::forbidden, terminal.display().name(*record.foul, record.rules.rows), name_of(*foul));
    } else if (const auto cause = forfeit_cause(record)) {
        terminal.print_quoted(ending->winner ? tr(phrase::forfeited, loser, *cause)
                                             : tr(phrase::both_forfeited, *cause));
    } else if (ending && ending->reason) {
        terminal.say(phrase::ended_by, describe(*ending->reason, loser));
    }
    if (ending && ending->winner) return terminal.say(phrase::side_wins, word_for(*ending->winner));
    terminal.say(ending && ending->reason != Reason::Aborted ? phrase::draw : phrase::unfinished);
}

void show_heading(Terminal& terminal, const Record& record) {
    terminal.print(describe(Settings{.rules = record.rules, .opening_rule = record.opening_rule}));
    if (!record.names.x.empty() || !record.names.o.empty()) {
        terminal.print_quoted(tr(phrase::players, printable(record.names.x), printable(record.names.o)));
    }
}

void replay(Terminal& terminal, const Record& record) {
    show_heading(terminal, record);
    const int last = static_cast<int>(record.moves.size());
    if (terminal.live() && last > 0) {
        terminal.say(phrase::replay_help);
        for (std::optional ply = 0; ply != last; ply = ask_for_step(terminal, *ply, last)) {
            if (!ply) return show_conclusion(terminal, record);
            show_position(terminal, record, *ply);
        }
    }
    show_position(terminal, record, last);
    show_conclusion(terminal, record);
}

}  // namespace inarow::console
