// The main menu's changing entries: unfinished games, challenges, and people who are waiting.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "clients/console/session.hpp"

namespace inarow::console {

struct Shortcut {
    std::string text;
    /// Something of this player's to return to, something that a closed console left, or a game to ask for.
    std::variant<Unfinished, SavedGame, request::Play> target;
};

/// Asks the server about what closed consoles left under other tokens, and returns what is still unfinished.
std::vector<Shortcut> saved_shortcuts(Session& session);

/// Returns those that the session's overview has now.
std::vector<Shortcut> current_shortcuts(const Session& session);

}  // namespace inarow::console
