#include <csignal>
#include <cstdio>
#include <exception>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/command_line.hpp"
#include "server/migration/import.hpp"
#include "server/platform/db/postgres.hpp"
#include "server/platform/db/sqlite.hpp"

namespace inarow {
namespace {

std::unique_ptr<Database> open_database(const Invocation& invocation) {
    if (!invocation.database_url.empty()) {
        auto database = open_postgres(invocation.database_url, full_schema());
        log::info(fmt::format("keeping games in PostgreSQL, as server {}",
                              static_cast<std::int64_t>(database->cluster()->here())));
        return database;
    }
    auto database = open_sqlite(invocation.data, full_schema());
    log::info(fmt::format("keeping games in {}", database_file(invocation.data).string()));
    return database;
}

void serve(const Invocation& invocation) {
    net::serve(invocation.net, [&](const EventLoops& loops, const Task& restart) {
        return std::make_unique<Application>(invocation.features, invocation.net.limits, loops,
                                             open_database(invocation), std::chrono::system_clock::now, restart);
    });
}

void run(const Invocation& invocation) {
    log::configure(invocation.log_level, invocation.log_format);
    switch (invocation.job) {
        case Invocation::Job::Serve:
            return serve(invocation);
        case Invocation::Job::Health:
            return net::check_health(invocation.net);
        case Invocation::Job::Backup:
            back_up_sqlite(invocation.data, invocation.backup_file);
            return fmt::print("backed up to {}\n", invocation.backup_file.string());
        case Invocation::Job::Import:
            const auto [players, games] =
                migration::import_sqlite(invocation.data, invocation.database_url, full_schema());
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
