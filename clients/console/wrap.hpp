// Fits UTF-8 text to a terminal's width.
#pragma once

#include <string>
#include <string_view>

namespace inarow::console {

/// Counts the columns that the text takes.
int width_of(std::string_view text);

/// Breaks each line into rows that fit `columns`, and starts every added row with `indent`. Rows end between words,
/// except that a word longer than any in a dictionary is cut, and so is text in a script that has no spaces.
std::string wrap(std::string_view text, int columns, std::string_view indent);

}  // namespace inarow::console
