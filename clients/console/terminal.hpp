#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "clients/connection/event_loop.hpp"
#include "clients/console/board.hpp"
#include "clients/console/language.hpp"
#include "clients/console/line_editor.hpp"
#include "clients/console/stdin_reader.hpp"

namespace inarow::console {

using connection::Instant;
using connection::now;

/// Wraps standard input and output, whether each is a terminal, a pipe or a file. Waiting for input runs the event
/// loop.
class Terminal {
public:
    enum class Editing : std::uint8_t { Off, On };

    Terminal(connection::EventLoop& loop, Editing editing, const Display& display = {});
    ~Terminal();

    /// A person is typing, so input may be read at any time.
    [[nodiscard]] bool interactive() const { return interactive_; }
    /// That person sees the output too, and the prompt can change in place.
    [[nodiscard]] bool live() const { return editor_.has_value(); }
    [[nodiscard]] bool colour() const { return colour_; }
    [[nodiscard]] const Display& display() const { return display_; }

    /// Prints whole lines, above whatever is being typed. On a screen they are wrapped at words.
    void print(const std::string& text);
    /// Prints what must not be wrapped: a board, a link, or a command to copy.
    void print_verbatim(const std::string& text);
    /// Prints another person's words. Rows that overflow are indented, so that none can pass for the console's own.
    void print_quoted(const std::string& text);

    template <class... Arguments>
    void say(const Phrase& phrase, const Arguments&... arguments) {
        print(tr(phrase, arguments...));
    }

    /// Runs the loop until it is stopped or, given a prompt, until there is a line. It may return early with none.
    /// The end of the input reads as "quit". Throws Exit for a signal that ends the program.
    std::optional<std::string> wait(const std::optional<std::string>& prompt);

    /// Throws Exit if a signal has come to end the program. Long work calls this now and then.
    void check_signals();

    enum class Echo : std::uint8_t { Off, On };
    /// Asks on standard error, and needs Editing::Off. It returns none at the end of the input.
    std::optional<std::string> ask(const std::string& question, Echo echo);

private:
    void receive(const std::string& bytes);
    void on_signal(int number);
    std::optional<char> next_byte();
    std::optional<std::string> edit_line(const std::string& prompt);
    std::optional<std::string> split_line(const std::string& prompt);

    connection::EventLoop& loop_;
    bool interactive_;
    bool on_screen_;
    bool colour_;
    Display display_;
    StdinReader reader_;
    std::optional<LineEditor> editor_;
    std::deque<char> unread_;
    bool ended_ = false;
    int fatal_signal_ = 0;

    // These are used only without the editor.
    std::string partial_line_;
    std::string printed_prompt_;
    bool after_return_ = false;
};

}  // namespace inarow::console
