#include <csignal>
#include <cstdio>
#include <exception>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/command_line.hpp"
#include "server/store/import.hpp"
#include "server/store/postgres.hpp"
#include "server/store/sqlite.hpp"

namespace inarow {
namespace {

std::unique_ptr<Backend> open_store(const Invocation& invocation) {
    if (!invocation.database_url.empty()) {
        auto backend = open_postgres(invocation.database_url);
        log::info(fmt::format("keeping games in PostgreSQL, as server {}", static_cast<std::int64_t>(backend->here())));
        return backend;
    }
    auto backend = open_sqlite(invocation.data);
    log::info(fmt::format("keeping games in {}", database_file(invocation.data).string()));
    return backend;
}

void run(const Invocation& invocation) {
    log::configure(invocation.log_level, invocation.log_format);
    switch (invocation.job) {
        case Invocation::Job::Serve:
            return serve(invocation.server, [&] { return open_store(invocation); });
        case Invocation::Job::Health:
            return check_health(invocation.server.net);
        case Invocation::Job::Backup:
            back_up_sqlite(invocation.data, invocation.backup_file);
            return fmt::print("backed up to {}\n", invocation.backup_file.string());
        case Invocation::Job::Import:
            const auto [players, games] = import_sqlite(invocation.data, invocation.database_url);
            return fmt::print("imported {} players and {} games; {} players and {} games were there already\n",
                              players.copied, games.copied, players.present, games.present);
    }
}

int complain(const std::exception& problem, int status) {
    std::fprintf(stderr, "inarow-server: %s\n", printable(problem.what()).c_str());
    return status;
}

}  // namespace
}  // namespace inarow

int main(int argc, char** argv) {
    // A closed pipe or a file size limit then shows as a failed write, which the server survives.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        if (const auto invocation = inarow::read_command_line(argc, argv)) inarow::run(*invocation);
        return 0;
    } catch (const inarow::UsageError& mistake) {
        return inarow::complain(mistake, 2);
    } catch (const std::exception& failure) {
        return inarow::complain(failure, 1);
    }
}
