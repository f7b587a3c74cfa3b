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
#include "clients/console/saved_login.hpp"
#include "protocol/text.hpp"
#include "records/read.hpp"

namespace inarow::console {
namespace {

/// Returns none if --replay names a game on the server instead.
std::optional<Record> record_from_file(const Options& options) {
    const auto& path = *options.replay;
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored) && parse_game_id(fold_typed(path))) return std::nullopt;
    const GameChoice& choice = options.choice;
    try {
        return read_record(load_record_file(path),
                           {choice.variant, choice.size, choice.size, choice.k, options.display.rows_from_bottom});
    } catch (const RecordError& error) {
        throw Exit{usage_status, fmt::format("inarow: {}: {}", printable(path), error.what())};
    }
}

/// Returns none if the player is signed in, and so may have a game that began on another device.
std::optional<ResumeFile> claim_resume_file(const std::optional<connection::ServerAddress>& server) {
    if (auto files = ResumeFile::claim_all(server); !files.empty()) return std::move(files.front());
    if (lasting_token(server.value_or(connection::ServerAddress{}))) return std::nullopt;
    throw Exit{failure_status,
               server ? tr(phrase::nothing_to_resume_at, to_string(*server)) : tr(phrase::nothing_to_resume)};
}

void run_program(const Options& options) {
    if (options.account_command) return run_account_command(options);
    auto record = options.replay ? record_from_file(options) : std::nullopt;
    connection::EventLoop loop;
    Terminal terminal(loop, Terminal::Editing::On, options.display);
    if (options.replay) {
        if (!record) record = record_of(Console(loop, terminal, options, {}).fetch(*parse_game_id(*options.replay)));
        return replay(terminal, *record);
    }
    auto to_resume = options.resume ? claim_resume_file(options.server) : std::nullopt;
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
