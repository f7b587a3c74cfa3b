#include <cstdio>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "clients/console/account.hpp"
#include "clients/console/console.hpp"
#include "clients/console/exit.hpp"
#include "clients/console/phrases.hpp"
#include "clients/console/replay.hpp"
#include "clients/console/review.hpp"
#include "clients/console/saved_login.hpp"
#include "protocol/text.hpp"
#include "records/read.hpp"

namespace inarow::console {
namespace {

/// A file comes before a game of the same name.
std::optional<GameId> game_named(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::exists(name, ignored) ? std::nullopt : parse_game_id(fold_typed(name));
}

Record record_from_file(const std::string& path, const Options& options) {
    const GameChoice& choice = options.choice;
    try {
        Record record = read_record(load_record_file(path), {choice.variant, choice.size, choice.size, choice.k,
                                                             options.display.rows_from_bottom, options.encoding});
        for (const auto& warning : record.warnings) fmt::print(stderr, "inarow: {}: {}\n", printable(path), warning);
        return record;
    } catch (const RecordError& error) {
        throw Exit{usage_status, fmt::format("inarow: {}: {}", printable(path), error.what())};
    }
}

void show_file(const std::string& path, const Options& options) {
    // It is read first, because a terminal takes Ctrl-C over, and a pipe may never end.
    const Record record = record_from_file(path, options);
    connection::EventLoop loop;
    Terminal terminal(loop, options.review ? Terminal::Editing::Off : Terminal::Editing::On, options.display);
    options.review ? review_here(terminal, record) : replay(terminal, record);
}

/// Returns none if the player is signed in, and so may have a game that began on another device.
std::optional<ResumeFile> claim_resume_file(const std::optional<connection::ServerAddress>& server) {
    if (auto files = ResumeFile::claim_all(server); !files.empty()) return std::move(files.front());
    if (lasting_token(server.value_or(connection::ServerAddress{}))) return std::nullopt;
    throw Exit{failure_status,
               server ? tr(phrase::nothing_to_resume_at, to_string(*server)) : tr(phrase::nothing_to_resume)};
}

/// Returns what a closed console left of this tournament, since a guest has no other way to be the same entrant.
std::optional<ResumeFile> claim_tournament_file(const Options& options) {
    const auto server = options.server.value_or(connection::ServerAddress{});
    const auto token = lasting_token(server);
    for (auto& file : ResumeFile::claim_all(server)) {
        const SavedGame& saved = file.saved_game();
        const bool is_mine = token ? saved.token == token : !saved.signed_in;
        if (is_mine && saved.subject == Unfinished(*options.tournament)) return std::move(file);
    }
    return std::nullopt;
}

void show_game(GameId game, const Options& options) {
    connection::EventLoop loop;
    Terminal terminal(loop, Terminal::Editing::On, options.display);
    if (options.review) return Console(loop, terminal, options, {}).review(game);
    replay(terminal, record_of(Console(loop, terminal, options, {}).fetch(game)));
}

void run_program(const Options& options) {
    if (options.account_command) return run_account_command(options);
    if (const auto& source = options.replay ? options.replay : options.review) {
        const auto game = game_named(*source);
        return game ? show_game(*game, options) : show_file(*source, options);
    }
    connection::EventLoop loop;
    Terminal terminal(loop, Terminal::Editing::On, options.display);
    auto to_resume = options.resume ? claim_resume_file(options.server) : std::nullopt;
    if (options.tournament) to_resume = claim_tournament_file(options);
    do {
        to_resume = Console(loop, terminal, options, std::move(to_resume)).run();
    } while (to_resume);
}

}  // namespace
}  // namespace inarow::console

int main(int argc, char** argv) {
    using namespace inarow::console;
    // Were standard input closed, the next descriptor to be opened would be read in its place.
    if (fcntl(STDIN_FILENO, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    try {
        run_program(read_options(argc, argv));
        return 0;
    } catch (const Exit& exit) {
        if (!exit.message.empty()) std::fprintf(stderr, "%s\n", exit.message.c_str());
        return exit.status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "inarow: %s\n", error.what());
        return failure_status;
    }
}
