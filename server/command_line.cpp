#include "server/command_line.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sched.h>

#include "protocol/text.hpp"

namespace inarow {
namespace {

/// Those that the scheduler offers, or fewer under a container's CPU quota.
std::size_t usable_cores() {
    cpu_set_t allowed{};
    double cores = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    double quota = 0;
    double period = 0;
    if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) cores = std::min(cores, std::ceil(quota / period));
    return static_cast<std::size_t>(std::max(cores, 1.0));
}

std::filesystem::path default_data_folder() {
    const char* data = std::getenv("XDG_DATA_HOME");
    if (data != nullptr && *data == '/') return std::filesystem::path(data) / "inarow";
    const char* home = std::getenv("HOME");
    if (home == nullptr || *home == '\0') throw UsageError("HOME is not set, so name a folder with --data");
    return std::filesystem::path(home) / ".local/share/inarow";
}

/// A mistyped flag is quoted back with whatever follows it.
std::string without_passwords(const std::string& text) {
    const std::size_t secret = std::min(text.find("postgres"), text.find("password"));
    return secret == std::string::npos ? text : text.substr(0, secret) + "...";
}

/// Adds flags that are also environment variables, and that read numbers as people type them.
class Flags {
public:
    explicit Flags(CLI::App& app) : app_(app) {}

    void group(std::string name) { group_ = std::move(name); }

    CLI::Option* text(const std::string& flag, const std::string& kind, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
        return describe(app_.add_option_function<std::string>(flag, take, help), flag, kind)->take_last();
    }

    void list(const std::string& flag, const std::string& kind, const std::string& help,
              const std::function<void(const std::string&)>& take) {
        const auto take_all = [take](const std::vector<std::string>& values) { std::ranges::for_each(values, take); };
        describe(app_.add_option_function<std::vector<std::string>>(flag, take_all, help), flag, kind)
            ->delimiter(',')
            ->allow_extra_args(false);
    }

    template <class Number>
    CLI::Option* number(const std::string& flag, const std::string& kind, const std::string& help, Number least,
                        Number most, const std::function<void(Number)>& take) {
        return text(flag, kind, help, [=](const std::string& typed) {
            const std::string digits = fold_typed(typed);
            Number value{};
            const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
            const bool in_range = value >= least && value <= most;
            if (error != std::errc{} || end != digits.data() + digits.size() || !in_range) {
                throw UsageError(fmt::format("{} needs a {}number from {} to {}, not \"{}\"", flag,
                                             std::is_integral_v<Number> ? "whole " : "", least, most, typed));
            }
            take(value);
        });
    }

    template <class Number>
    CLI::Option* count(const std::string& flag, const std::string& help, Number& value, Number least, Number most) {
        return number<Number>(flag, "N", help, least, most, [&value](Number given) { value = given; })
            ->default_str(fmt::format("{}", value));
    }

    void seconds(const std::string& flag, const std::string& help, Millis& value, double least = 0) {
        constexpr double a_year = 365 * 24 * 3600;
        number<double>(flag, "SECONDS", help, least, a_year, [&value](double given) {
            value = Millis(std::max<long long>(std::llround(given * 1000), given > 0 ? 1 : 0));
        })->default_str(fmt::format("{}", value.count() / 1000));
    }

    void toggle(const std::string& flag, const std::string& help, bool& value) {
        describe(app_.add_flag(flag, value, help), flag, "");
    }

    template <class Value>
    void choice(const std::string& flag, const std::string& help, Value& value,
                const std::map<std::string, Value>& words) {
        text(flag, "WORD", help, [=, &value](const std::string& typed) {
            const auto found = words.find(fold_typed(typed));
            if (found == words.end()) throw UsageError(fmt::format("{} is {}, not \"{}\"", flag, help, typed));
            value = found->second;
        });
    }

private:
    CLI::Option* describe(CLI::Option* option, const std::string& flag, const std::string& kind) const {
        std::string variable = "INAROW_" + flag.substr(2);
        for (char& letter : variable) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
        return option->envname(variable)->type_name(kind)->group(group_);
    }

    CLI::App& app_;
    std::string group_;
};

void add_network_flags(Flags& flags, net::NetConfig& net) {
    flags.group("Network");
    flags
        .text("--host", "ADDRESS", "Where to listen; 0.0.0.0 is everywhere",
              [&](const std::string& host) {
                  net.host = trim_spaces(host);
                  if (net.host.empty()) throw UsageError("--host needs an address");
              })
        ->default_str(net.host);
    flags.count<std::uint16_t>("--port", "0 picks a free one", net.port, 0, 65535)->each([](const std::string& typed) {
        if (!typed.starts_with("tcp://")) return;
        throw UsageError(
            fmt::format("INAROW_PORT is \"{}\", as Kubernetes sets it for a service named inarow. Give --port, set "
                        "INAROW_PORT to a "
                        "number, or set enableServiceLinks: false",
                        typed));
    });
    flags.count<std::size_t>("--threads", "Network threads", net.threads, 1, 256);
    flags.text("--public-url", "URL", "Where people reach the server, for links", [&](const std::string& typed) {
        std::string url(trim_spaces(typed));
        const auto origin = parse_origin(url);
        if (!origin || (origin->scheme != "http" && origin->scheme != "https") || !is_printable(url) ||
            url.find_first_of("?# ") != std::string::npos) {
            throw UsageError(fmt::format("--public-url needs a URL like https://example.org/play, not \"{}\"", typed));
        }
        while (url.ends_with('/')) url.pop_back();
        net.site.public_url = url;
    });
    flags.list("--allow-origin", "URL", "Another site whose pages may connect, or * for any",
               [&](const std::string& url) {
                   if (trim_spaces(url) == "*") {
                       net.site.allow_any_origin = true;
                   } else if (const auto origin = parse_origin(url)) {
                       net.site.allowed_origins.push_back(*origin);
                   } else {
                       throw UsageError(
                           fmt::format("--allow-origin needs an origin like https://example.org, not \"{}\"", url));
                   }
               });
    flags.list("--trusted-proxy", "ADDRESS[/BITS]", "A proxy whose X-Forwarded-For is believed",
               [&](const std::string& text) {
                   const auto range = parse_ip_range(text);
                   if (!range)
                       throw UsageError(fmt::format("--trusted-proxy needs an IP address or range, not \"{}\"", text));
                   net.trusted_proxies.push_back(*range);
               });
    flags.seconds("--ping-after", "Silence before a ping; three times that drops the client", net.ping_after, 0.01);
    flags.seconds("--handshake-limit", "Time to send an HTTP request", net.handshake_limit, 0.01);
}

void add_storage_flags(Flags& flags, Invocation& invocation) {
    flags.group("Storage");
    flags.text("--data", "DIR", "Holds the SQLite database (default: ~/.local/share/inarow)",
               [&](const std::string& folder) {
                   if (folder.empty()) throw UsageError("--data needs a folder");
                   invocation.data = folder;
               });
    flags.text("--database", "URL", "PostgreSQL instead; servers that share it are one service",
               [&](const std::string& url) {
                   invocation.database_url = trim_spaces(url);
                   if (!invocation.database_url.starts_with("postgresql://") &&
                       !invocation.database_url.starts_with("postgres://")) {
                       throw UsageError("--database needs a URL that begins with postgresql://");
                   }
               });
    flags.number<double>("--keep-days", "DAYS", "Delete finished games after so long (default, or 0: never)", 0, 36500,
                         [&](double days) {
                             const std::chrono::duration<double, std::chrono::days::period> kept(days);
                             if (days > 0) invocation.features.games.keep_finished = std::chrono::ceil<Millis>(kept);
                         });
}

void add_game_flags(Flags& flags, ApplicationConfig& features) {
    games::Config& games = features.games;
    flags.group("Games");
    flags.seconds("--bot-after", "How long a lone player waits for the bot", features.lobby.bot_after);
    flags.seconds("--grace", "How long a player may be away", games.time_limits.grace);
    flags.seconds("--turn-limit", "The longest turn without a clock; 0 is none", games.time_limits.turn);
    flags.seconds("--first-move", "The longest first turn in a rated or invited game; 0 is none",
                  games.time_limits.first_move);
    flags
        .number<int>("--bot-think-ms", "N", "The most a bot thinks about a move", 0, 3'600'000,
                     [&](int time) { games.bot_think = Millis(time); })
        ->default_str(fmt::format("{}", games.bot_think.count()));
    flags.number<std::uint64_t>("--seed", "N", "Makes the bots' random choices repeatable", 0,
                                std::numeric_limits<std::uint64_t>::max(),
                                [&](std::uint64_t seed) { games.seed = seed; });
}

void add_player_flags(Flags& flags, ApplicationConfig& features) {
    flags.group("Players");
    flags.toggle("--private", "Only accounts play, and only admin create makes them", features.players.is_private);
    flags.toggle("--no-chat", "Players cannot talk", features.admin.forbids_chat);
}

void add_limit_flags(Flags& flags, Limits& limits, games::Config& games) {
    constexpr std::size_t most = 1'000'000'000;
    flags.group("Limits (0 lifts any)");
    flags
        .number<double>("--rate-limit", "N", "Requests a second on a connection, and connections from an address", 0,
                        most, [&](double rate) { limits.requests_per_second = rate > 0 ? std::max(rate, 0.001) : 0; })
        ->default_str(fmt::format("{:g}", limits.requests_per_second));
    flags.count<std::size_t>("--max-per-address", "WebSockets from one address", limits.sockets_per_address, 0, most);
    flags.count<std::size_t>("--max-connections", "WebSockets in all", limits.connections, 0, most);
    flags.count<std::size_t>("--max-games", "Unfinished games in all", games.max_games, 0, most);
}

void add_log_flags(Flags& flags, Invocation& invocation) {
    using enum log::Severity;
    flags.group("Log");
    flags.choice(
        "--log-level", "debug, info (the default), warning, error or off", invocation.log_level,
        {{"debug", Debug}, {"info", Info}, {"warn", Warning}, {"warning", Warning}, {"error", Error}, {"off", Off}});
    flags.choice("--log-format", "text (the default) or json", invocation.log_format,
                 {{"text", log::Format::Text}, {"json", log::Format::Json}});
}

/// It has no flag, since anyone on the machine can read a command line.
std::string admin_secret() {
    const char* variable = std::getenv("INAROW_ADMIN_TOKEN");
    const std::string_view secret = trim_spaces(variable == nullptr ? "" : variable);
    if (!is_printable(secret)) throw UsageError("INAROW_ADMIN_TOKEN must be one line of text");
    return std::string(secret);
}

void add_admin_commands(CLI::App& admin, AdminRequest& request) {
    namespace action = request::admin;
    const auto add = [&](const std::string& name, const std::string& argument, const std::string& help,
                         const std::function<AdminRequest(const std::string&)>& make) {
        CLI::App* command = admin.add_subcommand(name, help)->fallthrough();
        const auto take = [&request, make](const std::string& typed) { request = make(valid_utf8(typed)); };
        command->add_option_function<std::string>(argument, take)->required();
        return command;
    };
    add("create", "HANDLE", "Make an account, and print its password",
        [](const std::string& handle) { return action::Create{handle}; });
    add("reset-password", "PLAYER", "Print a new password, and revoke every token",
        [](const std::string& player) { return action::ResetPassword{player}; });
    add("rename", "PLAYER", "Change the name that others see",
        [](const std::string& player) { return action::Rename{player}; })
        ->add_option_function<std::string>(
            "NAME", [&](const std::string& name) { std::get<action::Rename>(request).name = valid_utf8(name); })
        ->required();
    add("ban", "PLAYER", "Shut a player out, and end their games",
        [](const std::string& player) { return action::Ban{player}; });
    add("unban", "PLAYER", "Let a player in again", [](const std::string& player) { return action::Unban{player}; });
    add("erase", "PLAYER", "Erase a player's name, handle and tokens for good",
        [](const std::string& player) { return action::Erase{player}; });
    add("abort", "GAME", "End a game without a winner", [](const std::string& typed) {
        const auto game = parse_game_id(typed);
        if (!game) throw UsageError(fmt::format("\"{}\" is not a game's id", typed));
        return action::Abort{*game};
    });
    admin.require_subcommand(1);
    admin.footer("PLAYER is a handle or an id. This command and the server take a secret from INAROW_ADMIN_TOKEN.");
}

void check_admin_command(const Invocation& invocation) {
    const auto decoded = decode_admin_request(encode_admin_request(invocation.admin_request));
    if (const auto* error = std::get_if<message::Error>(&decoded.content)) throw UsageError(error->message);
    if (invocation.features.admin.secret.empty())
        throw UsageError("admin needs the server's secret in INAROW_ADMIN_TOKEN");
}

void add_commands(CLI::App& app, Invocation& invocation) {
    const auto add = [&](const std::string& name, Invocation::Job job, const std::string& help) {
        return app.add_subcommand(name, help)->fallthrough()->callback([&invocation, job] { invocation.job = job; });
    };
    add("health", Invocation::Job::Health, "Exit 0 if the server at --host and --port is well");
    add("backup", Invocation::Job::Backup, "Copy the database in --data, even while it is in use")
        ->add_option_function<std::string>(
            "--to", [&](const std::string& file) { invocation.backup_file = file; }, "A new file")
        ->type_name("FILE")
        ->required();
    add("check", Invocation::Job::Check, "Verify all that is in --data or --database, even while it is in use");
    add("import", Invocation::Job::Import, "Copy the players and games in --data into --database");
    add_admin_commands(*add("admin", Invocation::Job::Admin, "Manage the players of the server at --host and --port"),
                       invocation.admin_request);
    app.require_subcommand(0, 1);
}

}  // namespace

std::optional<Invocation> read_command_line(int argc, char** argv) {
    Invocation invocation;
    invocation.net.threads = usable_cores();
    invocation.features.games.bot_threads = std::clamp<std::size_t>(usable_cores() - 1, 1, 8);
    invocation.features.players.password_threads = std::clamp<std::size_t>(usable_cores() / 2, 1, 4);
    invocation.features.admin.secret = admin_secret();

    CLI::App app("A WebSocket server for tic-tac-toe and gomoku.", "inarow-server");
    app.set_version_flag("--version", "inarow-server " INAROW_VERSION);
    Flags flags(app);
    add_network_flags(flags, invocation.net);
    add_storage_flags(flags, invocation);
    add_game_flags(flags, invocation.features);
    add_player_flags(flags, invocation.features);
    add_limit_flags(flags, invocation.net.limits, invocation.features.games);
    add_log_flags(flags, invocation);
    add_commands(app, invocation);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& outcome) {
        if (outcome.get_exit_code() != 0) throw UsageError(without_passwords(outcome.what()) + " (see --help)");
        app.exit(outcome);
        return std::nullopt;
    }

    using enum Invocation::Job;
    const bool has_url = !invocation.database_url.empty();
    if (invocation.job == Import && !has_url) throw UsageError("import needs --database");
    if (invocation.job == Backup && has_url) throw UsageError("backup is for SQLite; for PostgreSQL use pg_dump");
    if (invocation.job == Admin) check_admin_command(invocation);
    const bool is_client = invocation.job == Health || invocation.job == Admin;
    const bool needs_folder = !is_client && (invocation.job == Import || !has_url);
    if (needs_folder && invocation.data.empty()) invocation.data = default_data_folder();
    return invocation;
}

}  // namespace inarow
