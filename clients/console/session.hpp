#pragma once

#include <functional>
#include <optional>
#include <string>

#include "clients/console/event_source.hpp"
#include "clients/console/exit.hpp"
#include "clients/console/game_controller.hpp"
#include "clients/console/overview.hpp"
#include "clients/console/resume_file.hpp"

namespace inarow::console {

/// Thrown to end what the player asked for. The menu prints it and goes on; without the menu it ends the program.
struct Refusal {
    int status = failure_status;
    std::string message;
};

std::optional<Input> input_of(const Event& event);

/// Holds one player's connection and the game on the screen, and gives each message to whatever it concerns.
///
/// A guest's token lives in this console alone, so every game of theirs belongs here. One who is signed in may be
/// playing on other devices too, so the session enters only a game that was asked for here, and leaves the rest alone.
class Session {
public:
    /// Tells whether a game that has just begun is the one that the caller is waiting for.
    using Awaited = std::function<bool(const message::Game&)>;

    Session(connection::EventLoop& loop, Terminal& terminal, const connection::ClientOptions& options,
            std::optional<ResumeFile>&& to_resume = {}, bool uses_menu = false);

    void await_welcome();
    /// Returns the next event, after the current game has handled it. Piped input is read only if a line is `wanted`.
    Event next(const std::string& prompt, bool wanted, const Awaited& awaited = {});
    void send(Request request) { events_.send(std::move(request)); }
    /// Sends a request and waits for its reply, whatever that is.
    Message ask(const Request& request);
    /// As `ask`, but throws a Refusal for any other kind of reply.
    template <class Reply>
    Reply call(const Request& request) {
        return expect<Reply>(ask(request));
    }
    /// As `call`, but asks again while the server is busy for a short time. The request must be safe to repeat.
    template <class Reply>
    Reply call_patiently(const Request& request) {
        return expect<Reply>(ask_patiently(request));
    }
    /// Waits a few seconds at most for all replies.
    void await_replies(const Awaited& awaited = {});
    [[nodiscard]] Refusal refusal(const Message& reply) const;

    /// Shows one of the player's own games, finished or not.
    void return_to(GameId game);
    /// Shows a game as a watcher sees it.
    void show(message::Game game);
    /// Gives the player's lines to the game on the screen, until it ends.
    void play();
    void leave_game();
    /// The overview's lobby is kept current from now until a game begins.
    void follow_lobby();

    /// From now on this tournament's games are left in the overview for the caller to enter, and what is remembered
    /// outlasts them.
    void set_tournament(TournamentId tournament) { tournament_ = tournament; }
    void end_tournament();

    /// Saves what --resume needs to come back to this, in place of whatever was saved before.
    void remember(const Unfinished& subject);
    void forget();
    /// Resigns the game on the screen, leaves any tournament, and throws Exit.
    [[noreturn]] void quit();
    /// Closes the connection or, after a failure or a signal, says how to come back.
    void end(int status);

    Terminal& terminal() { return terminal_; }
    EventSource& events() { return events_; }
    std::optional<GameController>& game() { return game_; }
    [[nodiscard]] const Overview& overview() const { return overview_; }
    [[nodiscard]] const connection::ServerAddress& server() const { return events_.options().servers.front(); }
    [[nodiscard]] const message::Person& me() const { return events_.welcome().player; }
    [[nodiscard]] bool signed_in() const { return events_.options().shared; }
    [[nodiscard]] bool in_game() const { return game_ && !game_->view().over(); }
    [[nodiscard]] bool playing() const { return in_game() && game_->view().game().you; }

private:
    template <class Reply>
    Reply expect(Message reply) const {
        if (auto* wanted = std::get_if<Reply>(&reply)) return std::move(*wanted);
        throw refusal(reply);
    }
    Message ask_patiently(const Request& request);
    void handle(const Received& received, const Awaited& awaited);
    void handle_new_game(const message::Game& game, const Received& received, const Awaited& awaited);
    void leave_tournament();
    [[nodiscard]] std::string tournament_command() const;
    void enter_game(const message::Game& game);
    [[nodiscard]] bool shows(GameId game) const { return game_ && game_->view().game().game == game; }

    Terminal& terminal_;
    EventSource events_;
    Overview overview_;
    std::optional<ResumeFile> resume_file_;
    std::optional<GameController> game_;
    std::optional<GameId> returning_to_;
    std::optional<TournamentId> tournament_;
    bool uses_menu_;
    bool follows_lobby_ = false;
};

}  // namespace inarow::console
