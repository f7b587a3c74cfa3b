#include "clients/console/line_editor.hpp"

#include <cstdio>
#include <cwchar>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <sys/ioctl.h>
#include <unistd.h>

#include "clients/console/wrap.hpp"

namespace inarow::console {
namespace {

/// libedit redraws the whole line for some keys, so an endless paste would keep it busy for minutes.
constexpr std::ptrdiff_t longest_edit = 500;
constexpr char end_of_transmission = '\x04';

}  // namespace

LineEditor::LineEditor(std::function<std::optional<char>()> next_byte)
    : next_byte_(std::move(next_byte)),
      history_(history_init(), history_end),
      editor_(el_init("inarow", stdin, stdout, stderr), el_end) {
    if (!history_ || !editor_) throw std::runtime_error("cannot set up the terminal");
    HistEvent event{};
    history(history_.get(), &event, H_SETSIZE, 100);
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
    el_set(editor_.get(), EL_PROMPT, +[](EditLine* editor) { return owner(editor).prompt_.data(); });
    el_wset(
        editor_.get(), EL_GETCFN, +[](EditLine* editor, wchar_t* key) { return owner(editor).read_character(*key); });
    start_line();
}

LineEditor& LineEditor::owner(EditLine* editor) {
    void* data = nullptr;
    el_get(editor, EL_CLIENTDATA, &data);
    return *static_cast<LineEditor*>(data);
}

void LineEditor::start_line() {
    prompt_.clear();
    shown_ = false;
    el_set(editor_.get(), EL_UNBUFFERED, 0);
    el_set(editor_.get(), EL_UNBUFFERED, 1);
    el_set(editor_.get(), EL_PREP_TERM, 1);
}

void LineEditor::show(const std::string& prompt) {
    if (shown_ && prompt == prompt_) return;
    hide();
    prompt_ = prompt;
    shown_ = true;
    el_set(editor_.get(), EL_REFRESH);
}

void LineEditor::hide() {
    if (!std::exchange(shown_, false)) return;
    const LineInfo* line = el_line(editor_.get());
    const int columns = terminal_columns();
    const int width = width_of(prompt_) + width_of({line->buffer, line->lastchar});
    if (width < columns) {
        std::printf("\r%*s\r", width, "");  // This works on any terminal.
    } else {
        const int cursor_row = (width_of(prompt_) + width_of({line->buffer, line->cursor})) / columns;
        if (cursor_row > 0) std::printf("\x1b[%dA", cursor_row);
        std::printf("\r\x1b[J");
    }
    std::fflush(stdout);
}

std::optional<std::string> LineEditor::take_key() {
    int count = 0;
    el_wgets(editor_.get(), &count);
    const LineInfo* typed = el_line(editor_.get());
    std::string line(typed->buffer, typed->lastchar);
    if (line.size() == 1 && line.front() == end_of_transmission) {
        std::puts("");
        start_line();
        return "quit";
    }
    if (!line.ends_with('\n')) return std::nullopt;
    line.pop_back();
    HistEvent event{};
    if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
    start_line();
    return line;
}

int LineEditor::read_character(wchar_t& character) {
    constexpr auto broken = static_cast<std::size_t>(-1);
    constexpr auto incomplete = static_cast<std::size_t>(-2);
    std::mbstate_t state{};
    while (const auto byte = next_byte_()) {
        const auto used = std::mbrtowc(&character, &*byte, 1, &state);
        if (used == incomplete) continue;
        if (used == broken) character = L'\ufffd';
        const LineInfoW* line = el_wline(editor_.get());
        if (line->lastchar - line->buffer < longest_edit || character < L' ' || character == L'\x7f') return 1;
        break;
    }
    return 0;
}

void LineEditor::resized() {
    el_resize(editor_.get());
}

void LineEditor::continued() {
    el_set(editor_.get(), EL_PREP_TERM, 0);
    el_set(editor_.get(), EL_PREP_TERM, 1);
    hide();
}

int terminal_columns() {
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace inarow::console
