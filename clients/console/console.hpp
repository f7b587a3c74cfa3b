#pragma once

#include <optional>
#include <string>

#include "clients/console/event_source.hpp"
#include "clients/console/game_controller.hpp"
#include "clients/console/options.hpp"
#include "clients/console/resume_file.hpp"

namespace inarow::console {

/// Runs one player's session on a server: the menu, waiting, playing and watching. Any step may throw Exit.
class Console {
public:
    Console(connection::EventLoop& loop, Terminal& terminal, Options options, std::optional<ResumeFile> to_resume);

    void run();
    /// Returns the state of a game, without showing it.
    message::Game fetch(GameId game);

private:
    void run_session();
    void resume();
    [[noreturn]] void show_menu_until_exit();
    void act_on_menu();
    std::string ask(const std::string& prompt);
    void seek(const request::Play& play, bool take_any_settings);
    void announce(const message::Waiting& waiting, const request::Play& play);
    void play();
    void watch(GameId game);
    [[noreturn]] void quit();

    /// Returns the next event, after the current game has handled it. Piped input is read only if a line is `wanted`.
    Event next(const std::string& prompt, bool wanted);
    void handle(const Received& received);
    void enter_game(const message::Game& game);
    /// Sends a request and waits for its reply, of the given kind.
    template <class Reply>
    Reply call(const Request& request);
    /// Waits a few seconds at most for all replies.
    void await_replies();
    void remove_resume_file();

    [[nodiscard]] bool in_game() const { return game_ && !game_->view().over(); }
    [[nodiscard]] bool playing() const { return in_game() && game_->view().game().you; }

    Terminal& terminal_;
    Options options_;
    std::optional<ResumeFile> resume_file_;
    connection::ClientOptions client_options_;
    EventSource events_;
    std::optional<GameController> game_;
    bool uses_menu_;
};

}  // namespace inarow::console
