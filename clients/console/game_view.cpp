#include "clients/console/game_view.hpp"

#include <utility>

#include "clients/console/board.hpp"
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
    change_side(game.you);
    const auto before = std::exchange(game_, game);
    game_.you = before.you;  // One may watch a game that one plays on another device.
    clock_read_ = now();
    if (game_.moves.size() < before.moves.size()) {
        terminal_.say(phrase::taken_back, game_.moves.size() + 1);
        draw();
    } else if (game_.moves != before.moves) {
        show_last_move();
    }
    show_result();
    for (const Side side : both_sides) note_forfeit(side, game_.players[side].forfeit_in);
    absences_due_ = now() + absence_notice_delay;
}

void GameView::update(const message::Moved& moved) {
    change_side(moved.you);
    game_.moves.push_back(moved.at);
    game_.board = moved.board;
    game_.turn = moved.turn;
    game_.result = moved.result;
    game_.clock = moved.clock;
    game_.forbidden = moved.forbidden;
    game_.turn_limit = moved.turn_limit;
    clock_read_ = now();
    show_last_move();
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
    Marks marks;
    if (!game_.moves.empty()) marks.last = game_.moves.back();
    if (game_.result) marks.line = game_.result->line;
    if (game_.forbidden) marks.forbidden = *game_.forbidden;
    terminal_.print_verbatim(draw_board(game_.board, marks, terminal_.colour()));
    if (!marks.forbidden.empty()) terminal_.say(phrase::forbidden_legend);
    if (game_.clock) terminal_.say(phrase::clocks, clock_face(time_left(Side::X)), clock_face(time_left(Side::O)));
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
    const auto text =
        my_turn() ? tr(phrase::your_move, word_for(*game_.you)) : tr(phrase::their_move, name(*game_.turn));
    const bool ticking = game_.clock && terminal_.live() && online;
    if (!ticking) return text;
    const Millis left = game_.turn_limit ? *game_.turn_limit - elapsed() : time_left(*game_.turn);
    return fmt::format("[{}] {}", clock_face(left), text);
}

std::string GameView::name(Side side) const {
    return side == game_.you ? tr(phrase::you) : unlike_you(name_of(game_.players[side]));
}

/// The players may exchange colours during a game, and what is known about each of them goes with the player.
void GameView::change_side(std::optional<Side> you) {
    if (!you || !game_.you || std::exchange(game_.you, you) == you) return;
    std::swap(game_.players.x, game_.players.o);
    std::swap(shown_as_away_.x, shown_as_away_.o);
    std::swap(forfeit_at_.x, forfeit_at_.o);
    terminal_.say(phrase::you_are, word_for(*you), name(other(*you)));
}

void GameView::show_last_move() {
    const Side side = game_.moves.size() % 2 == 1 ? Side::X : Side::O;
    terminal_.say(phrase::played, game_.moves.size(), name(side), word_for(side), to_string(game_.moves.back()));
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
    const auto why = line.empty() ? describe(reason, winner ? name(other(*winner)) : "")
                                  : tr(phrase::in_a_row, line.size(), to_string(line.front()), to_string(line.back()));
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
