#include "clients/match/options.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "clients/connection/clock_flag.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/number_flag.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::match {
namespace {

/// Holds the flags that need more than a type to be understood.
struct Flags {
    std::vector<std::string> players;
    std::string variant = "tictactoe";
    std::string opening_rule = "none";
    std::string encoding;
    std::optional<int> size, rows, cols, k;
    std::optional<std::size_t> games, concurrency;
    std::optional<int> move_ms, margin_ms, start_ms;
    std::optional<std::uint64_t> seed;
    std::optional<std::string> openings, clock, sprt, server;
};

void declare(CLI::App& app, Flags& flags, Options& options) {
    const auto number = [&](const char* name, auto& value, std::uint64_t least, std::uint64_t most, const char* help) {
        add_number(app, name, value, least, most, help);
    };
    app.set_version_flag("--version", "inarow-match " INAROW_VERSION);
    app.add_option("PLAYER", flags.players, "Two or more; more than two play a round robin")->type_name("");
    number("--games", flags.games, 1, 10'000'000, "Games for each pair of players (100; with --sprt, 100000)");
    app.add_option("--variant", flags.variant, word_choices<Variant>() + " (tictactoe)")->type_name("NAME");
    number("--size", flags.size, 3, max_board_side, "Rows and columns of the board");
    number("--rows", flags.rows, 3, max_board_side, "Rows of the board");
    number("--cols", flags.cols, 3, max_board_side, "Columns of the board");
    number("--k", flags.k, 3, max_board_side, "Stones in a winning line");
    app.add_option("--openings", flags.openings, "Play each of these in turn, from both sides")->type_name("FILE");
    app.add_option("--encoding", flags.encoding, "That file's character set, if not UTF-8")
        ->type_name("NAME")
        ->needs("--openings");
    app.add_option("--opening-rule", flags.opening_rule, word_choices<OpeningRule>() + " (none)")->type_name("NAME");
    app.add_option("--clock", flags.clock, "Minutes for each side, plus seconds gained a move")->type_name("5+2");
    number("--move-ms", flags.move_ms, 0, day_ms, "Time for one move (1000; with --clock, no limit)");
    number("--margin-ms", flags.margin_ms, 0, day_ms, "How far past --move-ms a player may go (1000)");
    number("--start-ms", flags.start_ms, 1, day_ms, "Time for an engine to start or a script to join (10000)");
    number("--concurrency", flags.concurrency, 1, 64, "Games at once (1; 8 if no player needs time to think)");
    number("--seed", flags.seed, 0, UINT64_MAX, "For the built-in bots' random choices (random)");
    app.add_option("--sprt", flags.sprt, "Stop once it is known which is the first player's lead")
        ->type_name("ELO0,ELO1");
    app.add_option("--out", options.out, "Save each game here as SGF, with its players' standard error")
        ->type_name("DIR");
    app.add_flag("--json", options.json, "Print only one JSON object");
    app.add_option("--server", flags.server, "Play there, rather than on a private server")->type_name("URL");
    app.add_option("--ca-file", options.plan.ca_file, "Trust this authority for wss://")->type_name("FILE");
    app.footer(fmt::format(R"(Players:
  bot:LEVEL         a built-in level: {}
  engine:COMMAND    an engine that speaks the Gomocup protocol
  script:COMMAND    a WebSocket bot that joins INAROW_ROOM on INAROW_SERVER and plays one game
  NAME=PLAYER       any of these, under a name

Example:
  inarow-match "script:python3 bot.py" bot:easy --variant freestyle --games 200)",
                           word_choices<Level>()));
}

Rules read_rules(const Flags& flags) {
    const auto variant = parse_word<Variant>(flags.variant);
    if (!variant)
        throw UsageError(fmt::format("--variant: \"{}\" is none of {}", flags.variant, word_choices<Variant>()));
    Rules rules = default_rules(*variant);
    rules.rows = flags.rows.value_or(flags.size.value_or(rules.rows));
    rules.cols = flags.cols.value_or(flags.size.value_or(rules.cols));
    rules.k = flags.k.value_or(rules.k);
    if (const auto problem = find_problem(rules))
        throw UsageError(fmt::format("--{}: {}", problem->field, problem->message));
    return rules;
}

OpeningRule read_opening_rule(const Flags& flags, const Plan& plan) {
    const auto rule = parse_word<OpeningRule>(flags.opening_rule);
    if (!rule) {
        throw UsageError(
            fmt::format("--opening-rule: \"{}\" is none of {}", flags.opening_rule, word_choices<OpeningRule>()));
    }
    if (const auto problem = find_opening_rule_problem(plan.rules, *rule))
        throw UsageError("--opening-rule " + *problem);
    if (rule != OpeningRule::None && flags.openings) {
        throw UsageError("--openings does not go with --opening-rule, under which the players make the opening");
    }
    const auto engine = std::ranges::find(plan.entrants, Entrant::Kind::Engine, &Entrant::kind);
    if (rule == OpeningRule::Taraguchi10 && engine != plan.entrants.end()) {
        throw UsageError(fmt::format("{} cannot play taraguchi10: the Gomocup protocol has only swap2", engine->name));
    }
    return *rule;
}

Timing read_timing(const Flags& flags) {
    Timing timing;
    if (flags.clock) timing.clock = connection::parse_clock(*flags.clock);
    if (flags.move_ms || !flags.clock) timing.move = Millis(flags.move_ms.value_or(1000));
    if (flags.margin_ms) timing.margin = Millis(*flags.margin_ms);
    if (flags.start_ms) timing.start = Millis(*flags.start_ms);
    return timing;
}

Sprt read_sprt(const std::string& text) {
    constexpr double widest = 2000;
    std::istringstream words(fold_typed(text));
    Sprt sprt;
    char comma = 0;
    if (!(words >> sprt.elo0 >> comma >> sprt.elo1) || comma != ',' || !words.eof() || sprt.elo0 >= sprt.elo1 ||
        sprt.elo0 < -widest || sprt.elo1 > widest) {
        throw UsageError(fmt::format(
            "--sprt: \"{}\" is not two Elo differences within {}, the lower first, such as 0,20", text, widest));
    }
    return sprt;
}

void add_entrant(Plan& plan, Entrant entrant) {
    if (entrant.named && std::ranges::find(plan.entrants, entrant.name, &Entrant::name) != plan.entrants.end()) {
        throw UsageError(fmt::format("two players are named {}", entrant.name));
    }
    plan.entrants.push_back(std::move(entrant));
}

void complete(Plan& plan, const Flags& flags) {
    if (flags.players.size() < 2)
        throw UsageError("name at least two players, such as bot:easy bot:random; see --help");
    for (const std::string& player : flags.players) add_entrant(plan, parse_entrant(player));
    for (const Entrant& entrant : plan.entrants) {
        if (entrant.problem && !plan.is_round_robin()) throw CannotPlay(*entrant.problem);
    }
    plan.rules = read_rules(flags);
    plan.opening_rule = read_opening_rule(flags, plan);
    plan.timing = read_timing(flags);
    if (flags.sprt) plan.sprt = read_sprt(*flags.sprt);
    if (plan.sprt && plan.entrants.size() != 2) throw UsageError("--sprt compares exactly two players");
    plan.games_per_pair = flags.games.value_or(plan.sprt ? 100'000 : 100);
    // Games that share a processor take thinking time from each other, but those that only wait for a disk do not.
    const bool all_random = std::ranges::all_of(plan.entrants, [](const Entrant& entrant) {
        return entrant.kind == Entrant::Kind::Bot && entrant.level == Level::Random;
    });
    plan.concurrency = flags.concurrency.value_or(all_random ? 8 : 1);
    plan.seed = flags.seed ? *flags.seed : std::random_device()();
    if (flags.server) plan.server = connection::parse_address(*flags.server);
    try {
        if (flags.openings)
            plan.openings = read_openings(load_record_file(*flags.openings), plan.rules, flags.encoding);
    } catch (const RecordError& error) {
        throw UsageError(fmt::format("{}: {}", *flags.openings, error.what()));
    }
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
    CLI::App app("Plays bots against each other, and says which is stronger and by how much.", "inarow-match");
    Flags flags;
    Options options;
    declare(app, flags, options);
    try {
        app.parse(argc, argv);
        complete(options.plan, flags);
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

}  // namespace inarow::match
