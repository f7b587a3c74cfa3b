#include "server/platform/db/backup.hpp"

#include <atomic>
#include <csignal>

#include <fmt/format.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/db/sqlite_files.hpp"

namespace inarow {
namespace {

/// Removes the file if the process is told to end while this lives.
class RemoveOnSignal {
public:
    explicit RemoveOnSignal(const PartialFile& file) {
        doomed = &file;
        for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
            if (std::signal(signal, remove_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
        }
    }
    RemoveOnSignal(const RemoveOnSignal&) = delete;
    RemoveOnSignal& operator=(const RemoveOnSignal&) = delete;
    ~RemoveOnSignal() { doomed = nullptr; }

private:
    static void remove_and_end(int signal) {
        if (const PartialFile* file = doomed) file->remove();
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }

    static inline std::atomic<const PartialFile*> doomed = nullptr;
};

}  // namespace

void back_up_sqlite(const std::filesystem::path& file, const std::filesystem::path& copy) {
    naming_failures(fmt::format("back up {} to {}", file.string(), copy.string()), [&] {
        if (std::filesystem::exists(copy)) throw StoreFailure("that file exists already");
        ReadOnlySqlite source(file);
        const int format = read_sqlite_format(source.sql());
        const PartialFile partial(copy);
        const RemoveOnSignal guard(partial);
        source.sql().run("VACUUM INTO $1", {partial.path().string()});
        if (format > 1)
            SqliteConnection(partial.path(), SqliteConnection::Access::ReadWrite).run("DELETE FROM running");
        partial.complete();
    });
}

}  // namespace inarow
