// Reads the command line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "clients/connection/address.hpp"
#include "protocol/requests.hpp"

namespace inarow::console {

/// Holds what the flags and the menu have said so far about the game to play.
struct GameChoice {
    std::optional<Variant> variant;
    std::optional<int> size;
    std::optional<int> k;
    std::optional<TimeControl> clock;
    std::optional<Opponent> opponent;
    std::optional<std::string> room;
    std::optional<Level> level;
    std::optional<Side> side;

    [[nodiscard]] Rules rules() const;
    /// It leaves out a level or a side that does not apply to the opponent.
    [[nodiscard]] request::Play to_request() const;
};

struct Options {
    std::optional<connection::ServerAddress> server;
    std::string ca_file;
    std::optional<std::string> name;
    GameChoice choice;
    bool resume = false;
    std::optional<GameId> watch;
    std::optional<std::string> replay;
};

/// Returns a typed room name in lower case, if it is valid.
std::optional<std::string> parse_room(std::string_view text);

/// Sets the language too. Throws Exit for a mistake, and after printing the help or the version.
Options read_options(int argc, const char* const* argv);

}  // namespace inarow::console
