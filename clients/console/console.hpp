#pragma once

#include <optional>
#include <string>

#include "clients/console/link.hpp"
#include "clients/console/options.hpp"
#include "clients/console/seat.hpp"
#include "clients/console/table.hpp"

namespace inarow::console {

/// One player's visit to a server: the menu, waiting, playing and watching. Any step may throw Exit.
class Console {
public:
    Console(EventLoop& loop, Terminal& terminal, Options options, std::optional<SeatFile> to_resume);

    void run();
    /// The state of a game, without showing it.
    message::Game fetch(GameId game);

private:
    void visit();
    void resume();
    [[noreturn]] void show_menu_until_exit();
    void act_on_menu();
    std::string ask(const std::string& prompt);
    void seek(const request::Play& play, bool take_any_settings);
    void announce(const message::Waiting& waiting, const request::Play& play);
    void play();
    void watch(GameId game);
    [[noreturn]] void quit();

    /// The next event, after the table has heard it. Piped input is read only if a line is `wanted`.
    Event next(const std::string& prompt, bool wanted);
    void hear(const Heard& heard);
    void sit_down(const message::Game& game);
    /// Sends a request and waits for its reply, of the given kind.
    template <class Reply>
    Reply call(const Request& request);
    /// Waits a few seconds at most for all replies.
    void settle();
    void forget_seat();

    [[nodiscard]] bool at_table() const { return table_ && !table_->view().over(); }
    [[nodiscard]] bool playing() const { return at_table() && table_->view().game().you; }

    Terminal& terminal_;
    Options options_;
    std::optional<SeatFile> seat_;
    ClientOptions connection_;
    Link link_;
    std::optional<Table> table_;
    bool uses_menu_;
};

}  // namespace inarow::console
