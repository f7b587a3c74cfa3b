#pragma once

#include <span>
#include <string>

#include "protocol/tournaments.hpp"

namespace inarow::tournaments {

/// The standings for a spreadsheet, under a header row. An apostrophe keeps a name from being taken for a
/// formula or a number.
std::string to_csv(std::span<const message::Standing> standings, PairingSystem system);

}  // namespace inarow::tournaments
