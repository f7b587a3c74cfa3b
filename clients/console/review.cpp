#include "clients/console/review.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "clients/console/phrases.hpp"
#include "clients/console/replay.hpp"
#include "engine/analysis/game_review.hpp"
#include "protocol/words.hpp"

namespace inarow::console {
namespace {

/// Takes a game's reviewed moves in order, and prints those with a verdict.
class ReviewView {
public:
    ReviewView(Terminal& terminal, const Record& record)
        : terminal_(terminal), record_(record), position_(record.rules) {
        show_heading(terminal_, record_);
        if (!complete()) terminal_.say(phrase::reviewing, record_.moves.size());
    }

    /// The board before the next move.
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] std::size_t count() const { return position_.moves().size(); }
    [[nodiscard]] bool complete() const { return count() == record_.moves.size(); }

    void add(const message::ReviewedMove& move) {
        if (move.verdict) {
            mattered_.push_back(count() + 1);
            show_verdict(move);
            show_better_line(move);
        }
        position_.play(record_.moves.at(count()));
    }

    void finish() {
        mattered_.empty() ? terminal_.say(phrase::none_mattered)
                          : terminal_.say(phrase::mattered, fmt::to_string(fmt::join(mattered_, ", ")));
        show_conclusion(terminal_, record_);
    }

private:
    [[nodiscard]] std::string name(Cell cell) const { return terminal_.display().name(cell, record_.rules.rows); }

    void show_verdict(const message::ReviewedMove& move) {
        const Side mover = position_.turn();
        const auto say = [&](const Phrase& phrase, const auto&... more) {
            terminal_.say(phrase, count() + 1, word_for(mover), name(move.at), more...);
        };
        if (move.verdict == MoveVerdict::MissedWin) return say(phrase::missed_win);
        if (move.verdict == MoveVerdict::Losing) return say(phrase::losing_move, word_for(other(mover)));
        say(phrase::mistake, word_for(mover), std::lround(100 * (mover == Side::X ? move.win : 1 - move.win)));
    }

    void show_better_line(const message::ReviewedMove& move) {
        Marks marks{.proposed = {move.at}, .variation = move.line, .moves = position_.moves()};
        if (count() > 0) marks.last = position_.moves().back();
        terminal_.print_verbatim(
            draw_board({record_.rules.cols, position_.cells()}, marks, terminal_.colour(), terminal_.display()));
        if (mattered_.size() == 1) terminal_.say(phrase::review_legend);
        if (move.forced_in == 1) {
            terminal_.say(phrase::wins_at_once, name(move.best));
        } else if (move.forced_in > 1) {
            terminal_.say(phrase::wins_by_force, name(move.best), *move.forced_in, word_for(position_.turn()));
        } else {
            terminal_.say(phrase::was_better, name(move.best));
        }
        std::vector<std::string> steps;
        steps.reserve(move.line.size());
        for (Side side = position_.turn(); const Cell cell : move.line) {
            steps.push_back(fmt::format("{} {}", word_for(std::exchange(side, other(side))), name(cell)));
        }
        if (steps.size() > 1) terminal_.say(phrase::better_line, fmt::to_string(fmt::join(steps, ", ")));
    }

    Terminal& terminal_;
    const Record& record_;
    Position position_;
    std::vector<std::size_t> mattered_;
};

message::ReviewedMove as_told(const analysis::ReviewedMove& move) {
    message::ReviewedMove told{move.ply, move.at, move.win, move.best, move.line, std::nullopt, move.forced_in};
    if (move.verdict == analysis::Verdict::MissedWin) told.verdict = MoveVerdict::MissedWin;
    if (move.verdict == analysis::Verdict::Losing) told.verdict = MoveVerdict::Losing;
    if (move.verdict == analysis::Verdict::Mistake) told.verdict = MoveVerdict::Mistake;
    return told;
}

/// Waits for the review to grow. The server tells only the connection that asked, so a new one asks again.
message::Review next_state(Session& session, GameId game) {
    while (true) {
        const auto event = session.next("", false);
        if (const auto input = input_of(event); input && (is(*input, Command::Quit) || is(*input, Command::Cancel))) {
            session.quit();
        }
        const auto* received = std::get_if<Received>(&event);
        if (!received) continue;
        if (received->as<message::Welcome>()) return session.call_patiently<message::Review>(request::Review{game});
        if (const auto* review = received->as<message::Review>()) return *review;
    }
}

}  // namespace

void review_here(Terminal& terminal, const Record& record) {
    ReviewView view(terminal, record);
    while (!view.complete() && !analysis::deserves_verdict(record.opening_rule, view.position().ply().next())) {
        view.add({});
    }
    analysis::GameReview review(view.position(),
                                {record.moves.begin() + view.position().ply().count, record.moves.end()},
                                std::thread::hardware_concurrency());
    while (!view.complete()) {
        terminal.check_signals();
        view.add(as_told(review.next()));
    }
    view.finish();
}

void review_on_server(Session& session, GameId game) {
    const Record record = record_of(session.call<message::Game>(request::Watch{game}));
    auto review = session.call_patiently<message::Review>(request::Review{game});
    ReviewView view(session.terminal(), record);
    while (true) {
        while (view.count() < review.moves.size() && !view.complete()) view.add(review.moves[view.count()]);
        if (review.done) return view.finish();
        review = next_state(session, game);
    }
}

}  // namespace inarow::console
