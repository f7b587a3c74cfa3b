#include <cstdio>
#include <exception>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "clients/load/run.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::load {
namespace {

/// Holds the flags whose values are not yet in the form that a Plan takes.
struct Flags {
    std::vector<std::string> servers;
    double duration = 10;
    double patience = 30;
    std::string variant = "gomoku";
    std::optional<int> size;
    std::optional<int> k;
    std::optional<std::string> bot;
    bool json = false;
};

/// CLI::Range lets "nan" through, and prints its bounds with six decimals.
CLI::Validator between(double least, double most) {
    return {[=](const std::string& text) {
                double value = 0;
                const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
                return fits ? "" : fmt::format("'{}' is not a number from {} to {}", text, least, most);
            },
            ""};
}

void describe_flags(CLI::App& app, Plan& plan, Flags& flags) {
    app.set_version_flag("--version", "inarow-load " INAROW_VERSION);
    app.add_option("--server", flags.servers,
                   "May be repeated (default: INAROW_SERVER, or " + to_string(connection::ServerAddress{}) + ")")
        ->envname("INAROW_SERVER")
        ->option_text("URL");
    app.add_flag("--same-server", plan.same_server, "Keep each game on one server; by default its players sit on two");
    app.add_option("--ca-file", plan.ca_file, "For wss://, trust this CA, not the system's")
        ->check(CLI::ExistingFile)
        ->option_text("FILE");
    const auto number = [&](const std::string& flag, auto& value, double least, double most, const std::string& help) {
        app.add_option(flag, value, help)->check(between(least, most))->option_text("N");
    };
    number("--games", plan.games, 1, 1e6, "Games in play at once (100)");
    number("--duration,--seconds", flags.duration, 0.001, 86400, "Seconds to play for, once all are seated (10)");
    number("--rate", plan.rate, 0, 1e9, "Moves a second over all games (0: flat out)");
    app.add_option("--variant", flags.variant, word_choices<Variant>() + " (gomoku)")->option_text("V");
    number("--size", flags.size, 3, max_board_side, "Rows and columns");
    number("--k", flags.k, 3, max_board_side, "How many in a row win");
    app.add_option("--bot", flags.bot, "Play the server's bot: " + word_choices<Level>())->option_text("LEVEL");
    number("--watchers", plan.watchers, 0, 1e6, "Watchers of the first game, and of each that follows it (0)");
    number("--stalled-watchers", plan.stalled_watchers, 0, 1e6, "More watchers, who never read (0)");
    number("--churn", plan.churn, 0, 1, "Chance that a player reconnects in a game, and is replaced after it (0)");
    number("--connect-rate", plan.connect_rate, 1, 1e6, "New connections a second, while seating (2000)");
    number("--patience", flags.patience, 0.1, 86400, "Seconds to wait for a server that is away or stuck (30)");
    app.add_option("--seed", plan.seed, "Makes the players' moves repeatable")->option_text("N");
    app.add_flag("--json", flags.json, "Print the report as one JSON object");
}

template <class Word>
Word read_word(const std::string& flag, const std::string& text) {
    if (const auto word = parse_word<Word>(text)) return *word;
    throw std::invalid_argument(fmt::format("{}: '{}' is not one of {}", flag, text, word_choices<Word>()));
}

Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

void complete(Plan& plan, const Flags& flags) {
    for (const auto& server : flags.servers) plan.servers.push_back(connection::parse_address(server));
    if (plan.servers.empty()) plan.servers.emplace_back();
    plan.duration = from_seconds(flags.duration);
    plan.patience = from_seconds(flags.patience);
    if (plan.rate > 0 && plan.games / plan.rate > 3600)
        throw std::invalid_argument("--rate: that is less than a move an hour in each game");
    if (flags.bot) plan.bot = read_word<Level>("--bot", *flags.bot);
    plan.rules = default_rules(read_word<Variant>("--variant", flags.variant));
    if (flags.size) plan.rules.rows = plan.rules.cols = *flags.size;
    if (flags.k) plan.rules.k = *flags.k;
    if (const auto problem = find_problem(plan.rules)) throw std::invalid_argument(problem->message);
}

int report_error(const std::exception& error, int status) {
    std::fprintf(stderr, "inarow-load: %s\n", printable(error.what()).c_str());
    return status;
}

int run_program(int argc, char** argv) {
    CLI::App app("Plays many games at once against inarow servers, checks every reply, and reports speed and latency.",
                 "inarow-load");
    Plan plan{.seed = std::random_device{}()};
    Flags flags;
    describe_flags(app, plan, flags);
    try {
        app.parse(argc, argv);
        complete(plan, flags);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return report_error(error, 2);
    } catch (const std::invalid_argument& error) {
        return report_error(error, 2);
    }
    const Report report = run(plan);
    for (const auto& [error, count] : report.errors) fmt::print(stderr, "inarow-load: {} (x{})\n", error, count);
    std::fputs((flags.json ? to_json(plan, report) : to_text(plan, report)).c_str(), stdout);
    return report.clean() ? 0 : 1;
}

}  // namespace
}  // namespace inarow::load

int main(int argc, char** argv) {
    try {
        return inarow::load::run_program(argc, argv);
    } catch (const std::exception& error) {
        return inarow::load::report_error(error, 1);
    }
}
