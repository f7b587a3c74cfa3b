#include "clients/console/terminal.hpp"

#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include <langinfo.h>
#include <termios.h>
#include <unistd.h>

#include "clients/console/exit.hpp"
#include "clients/console/input.hpp"
#include "clients/console/wrap.hpp"

namespace inarow::console {
namespace {

bool colour_allowed() {
    const char* no_color = std::getenv("NO_COLOR");
    const char* term = std::getenv("TERM");
    return !(no_color && *no_color) && !(term && std::string_view(term) == "dumb");
}

/// Names and chat are UTF-8 whatever the locale, and containers often have none.
void use_utf8() {
    std::setlocale(LC_CTYPE, "");
    if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

/// Keeps the terminal on standard input from showing what is typed, for as long as it lives.
class HiddenInput {
public:
    HiddenInput() {
        tcgetattr(STDIN_FILENO, &before_);
        termios hidden = before_;
        hidden.c_lflag = (hidden.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
        // After Ctrl-Z the shell would turn the echo back on.
        hidden.c_cc[VSUSP] = _POSIX_VDISABLE;
        tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    }
    HiddenInput(const HiddenInput&) = delete;
    HiddenInput& operator=(const HiddenInput&) = delete;
    ~HiddenInput() { tcsetattr(STDIN_FILENO, TCSANOW, &before_); }

private:
    termios before_{};
};

}  // namespace

Terminal::Terminal(connection::EventLoop& loop, Editing editing, const Display& display)
    : loop_(loop),
      interactive_(isatty(STDIN_FILENO) == 1),
      on_screen_(isatty(STDOUT_FILENO) == 1),
      colour_(on_screen_ && colour_allowed()),
      display_(display),
      reader_(loop, [this](const std::string& bytes) { receive(bytes); }) {
    use_utf8();
    loop.on_signals({SIGINT, SIGTERM, SIGHUP}, [this](int number) { on_signal(number); });
    if (!interactive_ || !on_screen_ || editing == Editing::Off) return;
    editor_.emplace([this] { return next_byte(); });
    loop.on_signals({SIGWINCH, SIGCONT}, [this](int number) { on_signal(number); });
}

Terminal::~Terminal() {
    if (editor_) editor_->hide();
}

void Terminal::print(const std::string& text) {
    print_verbatim(on_screen_ ? wrap(text, terminal_columns(), "     ") : text);
}

void Terminal::print_verbatim(const std::string& text) {
    if (editor_) editor_->hide();
    std::puts(text.c_str());
    std::fflush(stdout);
}

void Terminal::print_quoted(const std::string& text) {
    print_verbatim(on_screen_ ? wrap(text, terminal_columns(), "     | ") : text);
}

std::optional<std::string> Terminal::wait(const std::optional<std::string>& prompt) {
    if (fatal_signal_ != 0) throw Exit{.status = 128 + fatal_signal_};
    if (prompt) {
        const bool had_input = !unread_.empty();
        if (auto line = editor_ ? edit_line(*prompt) : split_line(*prompt)) return line;
        // The editor may have run the loop to finish a key, and the caller must handle what came meanwhile.
        if (had_input) return std::nullopt;
        reader_.request();
    } else {
        printed_prompt_.clear();
    }
    loop_.run();
    return std::nullopt;
}

void Terminal::check_signals() {
    connection::Timer timer(loop_);
    timer.start({}, [this] { loop_.stop(); });
    loop_.run();
    if (fatal_signal_ != 0) throw Exit{.status = 128 + fatal_signal_};
}

std::optional<std::string> Terminal::ask(const std::string& question, Echo echo) {
    std::optional<HiddenInput> hidden;
    if (interactive_ && echo == Echo::Off) hidden.emplace();
    if (interactive_) std::fputs(question.c_str(), stderr);
    while (!ended_ || !unread_.empty() || !partial_line_.empty()) {
        if (auto line = wait("")) return line;
    }
    return std::nullopt;
}

void Terminal::receive(const std::string& bytes) {
    unread_.insert(unread_.end(), bytes.begin(), bytes.end());
    if (bytes.empty()) {
        // Closing the window must not resign the game.
        if (interactive_ && (editor_ || isatty(STDIN_FILENO) != 1)) fatal_signal_ = SIGHUP;
        ended_ = true;
    }
    loop_.stop();
}

void Terminal::on_signal(int number) {
    if (number == SIGWINCH) {
        editor_->resized();
    } else if (number == SIGCONT) {
        editor_->continued();
    } else {
        fatal_signal_ = number;
    }
    loop_.stop();
}

std::optional<char> Terminal::next_byte() {
    while (unread_.empty()) {
        if (fatal_signal_ != 0) return std::nullopt;
        reader_.request();
        loop_.run();
    }
    const char byte = unread_.front();
    unread_.pop_front();
    return byte;
}

std::optional<std::string> Terminal::edit_line(const std::string& prompt) {
    editor_->show(prompt);
    while (!unread_.empty()) {
        if (auto line = editor_->take_key()) return line;
    }
    return std::nullopt;
}

std::optional<std::string> Terminal::split_line(const std::string& prompt) {
    if (std::exchange(printed_prompt_, prompt) != prompt && !prompt.empty()) {
        print(prompt.substr(0, prompt.find_last_not_of(' ') + 1));
    }
    bool complete = false;
    while (!complete && !unread_.empty()) {
        const char byte = *next_byte();
        if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
        complete = byte == '\n' || byte == '\r';
        if (!complete && partial_line_.size() <= max_line_bytes) partial_line_ += byte;
    }
    if (!complete && !ended_) return std::nullopt;
    printed_prompt_.clear();
    if (!complete && partial_line_.empty()) return "quit";
    return std::exchange(partial_line_, {});
}

}  // namespace inarow::console
