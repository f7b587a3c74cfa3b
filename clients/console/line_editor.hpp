#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <histedit.h>

namespace inarow::console {

/// Feeds libedit one key at a time, so that the line being typed can leave the screen for other output and return.
class LineEditor {
public:
    /// `next_byte` waits for one, and gives none if there will be no more.
    explicit LineEditor(std::function<std::optional<char>()> next_byte);

    void show(const std::string& prompt);
    /// Leaves the cursor at the start of an empty row, and keeps what has been typed.
    void hide();
    /// Handles one key, while shown. It gives the line that Enter completed, or "quit" for Ctrl-D on an empty one.
    std::optional<std::string> take_key();

    void resized();
    /// Takes the terminal back from the shell, after Ctrl-Z and fg.
    void continued();

private:
    static LineEditor& owner(EditLine* editor);
    int read_character(wchar_t& character);
    void start_line();

    std::function<std::optional<char>()> next_byte_;
    std::unique_ptr<History, decltype(&history_end)> history_;
    std::unique_ptr<EditLine, decltype(&el_end)> editor_;
    std::string prompt_;
    bool shown_ = false;
};

/// Returns the width of the terminal on standard output.
int terminal_columns();

}  // namespace inarow::console
