// Reads the command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "clients/connection/address.hpp"
#include "clients/console/board.hpp"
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
    bool rated = false;
    std::optional<OpeningRule> opening_rule;
    std::optional<std::string> challenge;  ///< A handle.

    [[nodiscard]] Rules rules() const;
    [[nodiscard]] Settings settings() const;
    /// Says what is wrong with the settings, in terms of the flags.
    [[nodiscard]] std::optional<std::string> find_mistake() const;
    /// The flags say enough to start a game without the menu.
    [[nodiscard]] bool is_complete() const { return variant || room || challenge; }
    /// It leaves out a level or a side that does not apply to the opponent.
    [[nodiscard]] request::Play to_request() const;
};

enum class AccountCommand : std::uint8_t { Login, Logout, Register };

struct Options {
    std::optional<AccountCommand> account_command;
    std::optional<std::string> handle;
    std::optional<connection::ServerAddress> server;
    std::string ca_file;
    std::optional<std::string> name;
    GameChoice choice;
    Display display;
    bool resume = false;
    std::optional<GameId> watch;
    std::optional<TournamentId> tournament;
    /// Each of these two is a file's name or a game's id.
    std::optional<std::string> replay;
    std::optional<std::string> review;
    std::string encoding;
};

/// Returns a typed room name in lower case, if it is valid.
std::optional<std::string> parse_room(std::string_view text);

/// Returns what to type to run the console with these words on that server. `./run` gives its name in INAROW_COMMAND.
std::string command_line(std::string_view words, const connection::ServerAddress& server);

/// Returns a typed handle without the "@" that the console shows it with.
std::string typed_handle(std::string_view text);

/// Sets the language too. Throws Exit for a mistake, and after printing the help or the version.
Options read_options(int argc, const char* const* argv);

}  // namespace inarow::console
