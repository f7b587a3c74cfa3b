// Explains an opening rule's present step to someone who has never heard of the rule.
#pragma once

#include <string>
#include <vector>

#include "clients/console/board.hpp"

namespace inarow::console {

bool offers(const message::Game& game, OpeningOption option);

/// Whether the allowed cells are one player's proposals, for the other to pick from.
bool shows_proposals(const message::Game& game);

/// Lists the allowed cells if they are few, and else gives the corners of their square. There must be some.
std::string name_allowed(const message::Game& game, const Display& display);

/// Returns the lines that go under the board during an opening. `names` are the players' by their present colours.
std::vector<std::string> opening_guide(const message::Game& game, const BySide<std::string>& names,
                                       const Display& display);

}  // namespace inarow::console
