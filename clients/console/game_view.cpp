#include "clients/console/game_view.hpp"

#include <utility>

#include "clients/console/board.hpp"
#include "clients/console/opening_guide.hpp"
#include "clients/console/phrases.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::console {
namespace {

constexpr std::chrono::seconds absence_notice_delay{10};
/// A longer limit is only there to clear away idle games, and is not worth a line on every turn.
constexpr std::chrono::minutes short_turn_limit{2};

std::string unlike_you(const std::string& name) {
    return fold_typed(name) == tr(phrase::you) ? '"' + name + '"' : name;
}

}  // namespace

GameView::GameView(Terminal& terminal, message::Game game) : terminal_(terminal), game_(std::move(game)) {
    terminal_.say(phrase::heading, to_string(game_.game), describe(game_));
    if (game_.you) {
        terminal_.say(phrase::you_are, word_for(*game_.you), unlike_you(introduce(game_.players, other(*game_.you))));
        if (const auto rating = game_.players[*game_.you].rating) terminal_.say(phrase::your_rating, *rating);
        if (!over()) terminal_.say(phrase::how_to_move);
    } else {
        terminal_.say(phrase::players, unlike_you(introduce(game_.players, Side::X)),
                      unlike_you(introduce(game_.players, Side::O)));
    }
    if (game_.step.stone && game_.opening_rule != OpeningRule::None) {
        terminal_.say(phrase::opening_summaries.at(static_cast<std::size_t>(game_.opening_rule)));
    }
    terminal_.print("");
    draw();
    for (const Side side : both_sides) {
        note_forfeit(side, game_.players[side].forfeit_in);
        show_presence(side);
    }
    show_result();
}

void GameView::update(const message::Game& game) {
    if (over()) return;
    const bool swapped = follow_colours(game.you, game.players);
    const auto before = std::exchange(game_, game);
    game_.you = before.you;  // One may watch a game that one plays on another device.
    clock_read_ = now();
    if (game_.moves.size() < before.moves.size()) {
        terminal_.say(phrase::taken_back, game_.moves.size() + 1);
        draw();
    } else if (game_.moves != before.moves) {
        // Of several moves that were missed, there is no telling who placed an opening's last stone.
        show_last_move(before.step.stone ? std::nullopt : std::optional(last_stone()));
    } else if (!over() && (game_.step != before.step || swapped)) {
        terminal_.print("");
        draw();
    }
    show_settled_colours(before.step);
    show_result();
    for (const Side side : both_sides) note_forfeit(side, game_.players[side].forfeit_in);
    absences_due_ = now() + absence_notice_delay;
}

void GameView::update(const message::Moved& moved) {
    follow_colours(moved.you, moved.players);
    const auto step_before = std::exchange(game_.step, moved.step);
    const auto mover = step_before.stone ? game_.turn : moved.side;
    game_.moves.push_back(moved.at);
    game_.board = moved.board;
    game_.turn = moved.turn;
    game_.result = moved.result;
    game_.clock = moved.clock;
    game_.forbidden = moved.forbidden;
    game_.turn_limit = moved.turn_limit;
    clock_read_ = now();
    show_last_move(mover);
    show_settled_colours(step_before);
    show_result();
}

void GameView::update(const message::Presence& presence) {
    if (std::exchange(game_.players[presence.side].online, presence.online) == presence.online) return;
    note_forfeit(presence.side, presence.forfeit_in);
    show_presence(presence.side);
}

void GameView::update(const message::Renamed& renamed) {
    const auto before = name(renamed.side);
    game_.players[renamed.side].name = renamed.player.name;
    game_.players[renamed.side].handle = renamed.player.handle;
    if (name(renamed.side) != before) terminal_.say(phrase::renamed, before, name(renamed.side));
}

void GameView::draw() {
    Marks marks{.moves = game_.moves};
    if (game_.step.allowed) (shows_proposals(game_) ? marks.proposed : marks.allowed) = *game_.step.allowed;
    if (!game_.moves.empty()) marks.last = game_.moves.back();
    if (game_.result) marks.line = game_.result->line;
    if (game_.forbidden) marks.forbidden = *game_.forbidden;
    terminal_.print_verbatim(draw_board(game_.board, marks, terminal_.colour(), terminal_.display()));
    if (!marks.forbidden.empty()) terminal_.say(phrase::forbidden_legend);
    if (game_.clock) terminal_.say(phrase::clocks, clock_face(time_left(Side::X)), clock_face(time_left(Side::O)));
    for (const auto& line : opening_guide(game_, {name(Side::X), name(Side::O)}, terminal_.display()))
        terminal_.print(line);
    if (my_turn() && game_.turn_limit && (game_.clock || *game_.turn_limit <= short_turn_limit)) {
        terminal_.say(game_.clock ? phrase::off_the_clock : phrase::turn_limit,
                      std::chrono::round<std::chrono::seconds>(*game_.turn_limit - elapsed()).count());
    }
}

std::optional<Instant> GameView::tick() {
    if (absences_due_ && now() >= *absences_due_) {
        absences_due_.reset();
        for (const Side side : both_sides) show_presence(side);
    }
    if (over()) return std::nullopt;
    return game_.clock && terminal_.live() ? now() + Millis(100) : absences_due_;
}

std::string GameView::prompt(bool online) const {
    if (!game_.turn) return "";
    auto text = my_turn() ? tr(phrase::your_move, word_for(*game_.you)) : tr(phrase::their_move, name(*game_.turn));
    if (my_turn() && game_.step.stone) {
        text = offers(game_, OpeningOption::X) ? tr(phrase::your_choice, word_for(*game_.you))
                                               : tr(phrase::your_stone, word_for(*game_.step.stone));
    }
    const bool ticking = game_.clock && terminal_.live() && online;
    if (!ticking) return text;
    const Millis left = game_.turn_limit ? *game_.turn_limit - elapsed() : time_left(*game_.turn);
    return fmt::format("[{}] {}", clock_face(left), text);
}

std::string GameView::name(Side side) const {
    return side == game_.you ? tr(phrase::you) : unlike_you(name_of(game_.players[side]));
}

std::string GameView::name(Cell cell) const {
    return terminal_.display().name(cell, game_.rules.rows);
}

/// The players may exchange colours during a game, and what is known about each of them goes with the player.
bool GameView::follow_colours(std::optional<Side> you, const std::optional<BySide<message::Player>>& players) {
    const bool swapped = you && game_.you ? you != game_.you : players && players->x.id != game_.players.x.id;
    if (!swapped) return false;
    std::swap(game_.players.x, game_.players.o);
    std::swap(shown_as_away_.x, shown_as_away_.o);
    std::swap(forfeit_at_.x, forfeit_at_.o);
    if (game_.turn) game_.turn = other(*game_.turn);
    if (game_.you) {
        game_.you = other(*game_.you);
        terminal_.say(phrase::you_are, word_for(*game_.you), name(other(*game_.you)));
    }
    return true;
}

void GameView::show_settled_colours(const message::OpeningStep& before) {
    if (before.stone && !game_.step.stone && !over())
        terminal_.say(phrase::colours_settled, name(Side::X), name(Side::O));
}

Side GameView::last_stone() const {
    return game_.moves.size() % 2 == 1 ? Side::X : Side::O;
}

void GameView::show_last_move(std::optional<Side> mover) {
    const auto number = game_.moves.size();
    const auto stone = word_for(last_stone());
    const auto cell = name(game_.moves.back());
    if (!mover) {
        terminal_.say(phrase::replayed, number, stone, cell);
    } else if (mover == last_stone()) {
        terminal_.say(phrase::played, number, name(*mover), stone, cell);
    } else {
        terminal_.say(phrase::placed, number, name(*mover), cell, stone);
    }
    draw();
}

void GameView::show_result() {
    if (!over()) return;
    const auto& [winner, reason, line, rating_change] = *game_.result;
    auto verdict = tr(reason == Reason::Aborted ? phrase::unfinished : phrase::draw);
    if (winner && game_.you) {
        verdict = tr(winner == game_.you ? phrase::you_win : phrase::you_lose);
    } else if (winner) {
        verdict = tr(phrase::side_wins, word_for(*winner));
    }
    auto why = line.empty() ? describe(reason, winner ? name(other(*winner)) : "")
                            : tr(phrase::in_a_row, line.size(), name(line.front()), name(line.back()));
    // In a tournament this is also how one loses who is there, but misses the first move.
    if (game_.tournament && winner && reason == Reason::Abandoned &&
        game_.moves.size() <= (winner == Side::X ? 1U : 0U)) {
        why = tr(phrase::never_began, name(other(*winner)));
    }
    terminal_.say(phrase::verdict_and_reason, verdict, why);
    const auto& [x, o] = game_.players;
    if (rating_change && x.rating && o.rating) {
        terminal_.say(phrase::new_ratings, name(Side::X), *x.rating + rating_change->x, rating_change->x, name(Side::O),
                      *o.rating + rating_change->o, rating_change->o);
    }
}

void GameView::note_forfeit(Side side, std::optional<Millis> in) {
    forfeit_at_[side] = now() + in.value_or(Millis{});
}

void GameView::show_presence(Side side) {
    const bool away = !game_.players[side].online;
    if (over() || side == game_.you || std::exchange(shown_as_away_[side], away) == away) return;
    const auto grace = std::chrono::ceil<std::chrono::seconds>(forfeit_at_[side] - now()).count();
    if (!away) return terminal_.say(phrase::is_back, name(side));
    terminal_.say(grace > 0 ? phrase::left_with_grace : phrase::left, name(side), grace);
}

Millis GameView::elapsed() const {
    return std::chrono::floor<Millis>(now() - clock_read_);
}

Millis GameView::time_left(Side side) const {
    const bool running = side == game_.turn && !game_.turn_limit;
    return game_.clock->left[side] - (running ? elapsed() : Millis{});
}

}  // namespace inarow::console
