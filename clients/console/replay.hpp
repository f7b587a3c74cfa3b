#pragma once

#include "clients/console/terminal.hpp"
#include "records/record.hpp"

namespace inarow::console {

/// Prints the rules and the players.
void show_heading(Terminal& terminal, const Record& record);
/// Prints how the game ended, and then the verdict.
void show_conclusion(Terminal& terminal, const Record& record);

/// On a terminal it steps through the moves; otherwise it shows the final board. The last line is the verdict.
void replay(Terminal& terminal, const Record& record);

}  // namespace inarow::console
