// Where SQLite keeps the games' logs.
//
// A commit adds one row to `journal`, holding all its events, so it writes about one page however many games moved.
// A game's own row gets its log when the game ends, and when the journal has grown long enough to be emptied.
// The logs of unfinished games are also kept in memory.
#pragma once

#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/store/backend.hpp"

namespace inarow {

class SqliteJournal {
public:
    explicit SqliteJournal(Sql& sql) : sql_(sql) {}

    /// Forgets all that is not committed.
    void reload();
    /// Writes the events added since the last call. It belongs at the end of each transaction.
    void flush();

    void start(GameId game, std::string_view first_event);
    /// False if that is not the position at the log's end.
    bool add(const Append& append);
    std::vector<std::string> read(GameId game, LogPosition from);
    [[nodiscard]] std::vector<GameId> unfinished() const;

private:
    struct Log {
        std::string bytes;  ///< Each event after its length.
        LogPosition length{};
        bool saved = true;  ///< The game's row holds all of it.

        void add(std::string_view event);
    };

    static Log parse(std::string_view bytes);
    Log read_row(GameId game);
    void save(GameId game, Log& log);
    void add_to_open(GameId game, Log& log, std::string_view event);

    Sql& sql_;
    boost::unordered_flat_map<GameId, Log> open_;
    std::string unflushed_;
    std::size_t journal_bytes_ = 0;
};

}  // namespace inarow
