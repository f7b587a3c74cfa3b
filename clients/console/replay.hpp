#pragma once

#include "clients/console/terminal.hpp"
#include "records/record.hpp"

namespace inarow::console {

/// On a terminal it steps through the moves; otherwise it shows the final board. The last line is the verdict.
void replay(Terminal& terminal, const Record& record);

}  // namespace inarow::console
