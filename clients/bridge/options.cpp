#include "clients/bridge/options.hpp"

#include <cstdlib>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "clients/connection/tournament_link.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/number_flag.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::bridge {
namespace {

using match::UsageError;

struct Flags {
    std::string player;
    std::optional<std::string> server, tournament;
    std::optional<int> move_ms, margin_ms, start_ms;
};

void declare(CLI::App& app, Flags& flags, Options& options) {
    using match::add_number, match::day_ms;
    app.set_version_flag("--version", "inarow-bridge " INAROW_VERSION);
    app.add_option("PLAYER", flags.player, "Who makes the moves")->type_name("")->required();
    app.add_option("--server", flags.server, "Where to play (the link's server, or 127.0.0.1:8080)")
        ->type_name("URL")
        ->envname("INAROW_SERVER");
    app.add_option("--tournament", flags.tournament, "Enter it, and exit when it finishes; else accept challenges")
        ->type_name("ID|LINK");
    add_number(app, "--move-ms", flags.move_ms, 0, day_ms, "The most time for one move (1000)");
    add_number(app, "--margin-ms", flags.margin_ms, 0, day_ms, "How far past --move-ms a player counts as hung (1000)");
    add_number(app, "--start-ms", flags.start_ms, 1, day_ms, "Time for an engine to start or a script to join (10000)");
    add_number(app, "--max-games", options.max_games, 1, 100, "Challenges wait while this many games are in play (16)");
    app.add_option("--ca-file", options.client.ca_file, "Trust this authority for wss://")->type_name("FILE");
    app.footer(fmt::format(R"(Players:
  bot:LEVEL         a built-in level: {}
  engine:COMMAND    an engine that speaks the Gomocup protocol
  script:COMMAND    a WebSocket bot that joins INAROW_ROOM on INAROW_SERVER and plays one game

It plays as the player whose token is in the variable INAROW_TOKEN.

Example:
  inarow-bridge engine:pbrain-inarow --server https://example.org --tournament 7m2qd0x4ha)",
                           word_choices<Level>()));
}

std::string read_token() {
    const char* variable = std::getenv("INAROW_TOKEN");
    std::string token = fold_width(variable != nullptr ? variable : "");
    if (token.empty()) throw UsageError("set INAROW_TOKEN to a token of the player that the bot is to be");
    return token;
}

void complete(Options& options, const Flags& flags) {
    options.player = match::parse_entrant(flags.player);
    if (options.player.problem) throw UsageError(*options.player.problem);
    if (flags.move_ms) options.timing.move = Millis(*flags.move_ms);
    if (flags.margin_ms) options.timing.margin = Millis(*flags.margin_ms);
    if (flags.start_ms) options.timing.start = Millis(*flags.start_ms);
    connection::ServerAddress server;
    if (flags.tournament) {
        const connection::TournamentLink link = connection::parse_tournament_link(*flags.tournament);
        options.tournament = link.id;
        server = link.server.value_or(server);
    }
    options.client.servers = {flags.server ? connection::parse_address(*flags.server) : server};
    options.client.token = read_token();
    options.client.fixed_token = true;
    options.client.retry_for = connection::Duration::max();
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
    CLI::App app("Keeps a bot online, to play a tournament or whoever challenges it.", "inarow-bridge");
    Flags flags;
    Options options;
    declare(app, flags, options);
    try {
        app.parse(argc, argv);
        complete(options, flags);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
    return options;
}

}  // namespace inarow::bridge
