#pragma once

#include <optional>
#include <string_view>

#include "clients/connection/address.hpp"
#include "protocol/ids.hpp"

namespace inarow::connection {

struct TournamentLink {
    TournamentId id{};
    std::optional<ServerAddress> server;  ///< A bare id names none.
};

/// Reads a tournament's id, its link, or its address under /tournaments. Throws std::invalid_argument with a sentence
/// that names the cause.
TournamentLink parse_tournament_link(std::string_view text);

}  // namespace inarow::connection
