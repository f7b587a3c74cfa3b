#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "clients/console/options.hpp"
#include "clients/console/session.hpp"
#include "clients/console/shortcuts.hpp"

namespace inarow::console {

/// Leads one player through the menu, waiting, playing and watching. Any step may throw Exit.
class Console {
public:
    Console(connection::EventLoop& loop, Terminal& terminal, Options options, std::optional<ResumeFile> to_resume);

    /// Returns a file if the player chose a game that is under another token, and so needs a console of its own.
    std::optional<ResumeFile> run();
    /// Returns the state of a game, without showing it.
    message::Game fetch(GameId game);
    /// Prints the server's review of a game.
    void review(GameId game);

private:
    void run_session();
    void resume();
    void return_to(const Unfinished& subject);
    bool may_want_rematch();
    void offer_rematches();
    void watch(GameId game);

    void act_on_menu();
    /// Returns the entry's number. Shortcuts that appear meanwhile are added at the end, so that no number changes.
    int choose_entry(std::vector<Shortcut>& shortcuts);
    void follow(const Shortcut& shortcut);
    /// Returns a line that is no command. `on_message` is called after each message.
    std::string ask(const std::string& prompt, const std::function<void()>& on_message = {});
    bool decline_challenge();

    Terminal& terminal_;
    Options options_;
    std::optional<Unfinished> to_resume_;
    bool uses_menu_;
    Session session_;
    std::optional<ResumeFile> successor_;
};

}  // namespace inarow::console
