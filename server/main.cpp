#include <csignal>
#include <cstdio>
#include <exception>

#include <fmt/format.h>
#include <sys/stat.h>

#include "protocol/text.hpp"
#include "server/admin/client.hpp"
#include "server/command_line.hpp"
#include "server/migration/import.hpp"
#include "server/platform/db/backup.hpp"
#include "server/platform/db/checker.hpp"
#include "server/platform/db/postgres.hpp"
#include "server/platform/db/sqlite.hpp"
#include "server/platform/net/http_client.hpp"

namespace inarow {
namespace {

std::unique_ptr<Database> open_database(const Invocation& invocation) {
    if (!invocation.database_url.empty()) {
        auto database = open_postgres(invocation.database_url, full_schema());
        log::info(fmt::format("keeping games in PostgreSQL, as server {}",
                              static_cast<std::int64_t>(database->cluster()->here())));
        return database;
    }
    auto database = open_sqlite(invocation.data, full_schema(),
                                invocation.features.games.keep_finished ? WhenFull::Prune : WhenFull::Wait);
    log::info(fmt::format("keeping games in {}", database_file(invocation.data).string()));
    return database;
}

void serve(const Invocation& invocation) {
    net::serve(invocation.net, [&](const EventLoops& loops, const Task& restart) {
        return std::make_unique<Application>(invocation.features, invocation.net.limits, loops,
                                             open_database(invocation), std::chrono::system_clock::now, restart);
    });
}

void check(const Invocation& invocation) {
    const auto print = [](std::string_view problem) { fmt::print("{}\n", printable(problem)); };
    // A backup is a file, not a folder.
    const auto file =
        std::filesystem::is_regular_file(invocation.data) ? invocation.data : database_file(invocation.data);
    const Checker::Totals totals = invocation.database_url.empty()
                                       ? check_sqlite(file, full_schema(), print)
                                       : check_postgres(invocation.database_url, full_schema(), print);
    std::fflush(stdout);
    if (totals.problems > 0) {
        throw StoreFailure(
            fmt::format("the store is damaged: {} {}", totals.problems, totals.problems == 1 ? "problem" : "problems"));
    }
    if (totals.format < stored_format) {
        return fmt::print("the records were not checked: format {} has no checksums, and a server will migrate it\n",
                          totals.format);
    }
    fmt::print("checked {} rows, and found no damage\n", totals.rows);
}

void run(const Invocation& invocation) {
    log::configure(invocation.log_level, invocation.log_format);
    switch (invocation.job) {
        case Invocation::Job::Serve:
            return serve(invocation);
        case Invocation::Job::Health:
            return net::check_health(invocation.net);
        case Invocation::Job::Admin:
            return admin::run_command(invocation.net, invocation.features.admin.secret, invocation.admin_request);
        case Invocation::Job::Backup:
            back_up_sqlite(database_file(invocation.data), invocation.backup_file);
            return fmt::print("backed up to {}\n", invocation.backup_file.string());
        case Invocation::Job::Check:
            return check(invocation);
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
    // Databases and backups are their owner's alone.
    ::umask(S_IRWXG | S_IRWXO);
    try {
        if (const auto invocation = inarow::read_command_line(argc, argv)) inarow::run(*invocation);
        return 0;
    } catch (const inarow::UsageError& mistake) {
        return inarow::complain(mistake, 2);
    } catch (const std::exception& failure) {
        return inarow::complain(failure, 1);
    }
}
