#include "clients/console/tournament.hpp"

#include <utility>

#include "clients/console/phrases.hpp"
#include "clients/console/tournament_text.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

class Entrant {
public:
    Entrant(Session& session, TournamentId id) : session_(session), terminal_(session.terminal()), id_(id) {}

    void run() {
        session_.set_tournament(id_);
        refresh();
        terminal_.print_quoted(describe(state_.summary));
        if (state_.summary.state != TournamentState::Finished) enter();
        while (true) {
            if (const auto game = waiting_game()) {
                play(*game);
            } else if (state_.summary.state == TournamentState::Finished) {
                return finish();
            } else if (status() == EntrantStatus::Removed) {
                session_.end_tournament();
                throw Refusal{.message = tr(phrase::removed)};
            } else {
                wait();
            }
        }
    }

private:
    [[nodiscard]] PlayerId me() const { return session_.me().id; }

    [[nodiscard]] std::optional<EntrantStatus> status() const {
        const auto* standing = standing_of(state_, me());
        return standing ? std::optional(standing->status) : std::nullopt;
    }

    /// The overview keeps a game that begins before the last one's end has been told.
    [[nodiscard]] std::optional<GameId> waiting_game() const {
        for (const auto& [id, game] : session_.overview().games()) {
            if (game.tournament == id_) return id;
        }
        return std::nullopt;
    }

    void refresh() { state_ = session_.call_patiently<message::Tournament>(request::Tournament{id_}); }

    void enter() {
        const auto before = status();
        // The token is saved first, or a crash could leave an entrant that nobody can come back as.
        session_.remember(id_);
        if (before != EntrantStatus::Playing) {
            try {
                state_ = session_.call_patiently<message::Tournament>(request::Enter{id_});
            } catch (const Refusal&) {
                if (!before || before == EntrantStatus::Removed) session_.end_tournament();
                throw;
            }
        }
        if (before == EntrantStatus::Absent) terminal_.say(phrase::was_absent);
        terminal_.say(before ? phrase::entered_again : phrase::entered, name_of(session_.me()));
    }

    void play(GameId game) {
        // It is asked only once, since the game will not wait for a busy server.
        const auto reply = session_.ask(request::Tournament{id_});
        if (const auto* news = std::get_if<message::Tournament>(&reply)) {
            state_ = *news;
            terminal_.print("\n" + describe_standing(state_, me()));
        }
        session_.return_to(game);
        session_.play();
        shown_wait_.clear();
        if (!waiting_game()) refresh();
    }

    /// Others' results change the rank all the time, so it is shown only when the wait changes.
    void show_wait() {
        const auto wait = describe_wait(state_, me());
        if (wait.empty() || std::exchange(shown_wait_, wait) == wait) return;
        terminal_.print("");
        if (const auto standing = describe_standing(state_, me()); !standing.empty()) terminal_.print(standing);
        terminal_.print(wait);
    }

    void wait() {
        show_wait();
        const auto event = session_.next("", status() != EntrantStatus::Playing);
        if (const auto* typed = std::get_if<Typed>(&event)) return execute(typed->line);
        const auto* received = std::get_if<Received>(&event);
        if (!received) return;
        // The server does not tell of a tournament that finished while the connection was lost.
        if (received->as<message::Welcome>()) return refresh();
        const auto* news = received->as<message::Tournament>();
        if (news && news->summary.tournament == id_) state_ = *news;
    }

    void execute(const std::string& line) {
        const auto input = parse_input(line);
        const auto word = fold_typed(line);
        if (is(input, Command::Quit)) session_.quit();
        if (word == "enter" || word == "参赛") {
            refresh();
            if (state_.summary.state != TournamentState::Finished) enter();
        } else if (word == "table" || word == "排名") {
            show_table();
        } else if (session_.game() &&
                   (std::holds_alternative<Chat>(input) || is(input, Command::Board) || is(input, Command::Rematch))) {
            session_.game()->execute(input);
        } else if (!std::holds_alternative<Blank>(input)) {
            terminal_.say(phrase::tournament_help);
        }
    }

    void show_table() {
        terminal_.print_verbatim(draw_standings(state_, me()));
        if (state_.summary.link && std::ssize(state_.standings) < state_.summary.entered) {
            terminal_.print_verbatim(tr(phrase::whole_table, printable(*state_.summary.link)));
        }
    }

    void finish() {
        session_.end_tournament();
        terminal_.say(phrase::tournament_over);
        show_table();
        if (const auto standing = describe_standing(state_, me()); !standing.empty()) terminal_.print(standing);
    }

    Session& session_;
    Terminal& terminal_;
    TournamentId id_;
    message::Tournament state_;
    std::string shown_wait_;
};

}  // namespace

void play_tournament(Session& session, TournamentId tournament) {
    try {
        Entrant(session, tournament).run();
    } catch (const Refusal& refusal) {
        // The menu is no place to go on from, since the player may still be paired.
        if (refusal.status == usage_status) session.end_tournament();
        throw Exit{refusal.status, refusal.message};
    }
}

}  // namespace inarow::console
