// Where the games' logs are kept, which is the one thing that the two databases store differently.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/games/events.hpp"
#include "server/platform/db/store.hpp"

namespace inarow::games {

/// One event for the end of a game's log.
struct Append {
    enum class Status : std::uint8_t { Stored, Conflict, Failed, Damaged };

    GameId game{};
    LogPosition position{};
    std::string bytes;
    Ply ply;  ///< The number of moves after the event.
    /// The game is finished afterwards.
    bool is_final = false;
    /// The event alone is not enough for other servers: they must first read their mail or the summary.
    bool needs_load = false;
    /// The append fails in a later era, since an outage must be made good before anything else is stored.
    Era era{};
    /// What must commit together with the event.
    Work on_stored;
    bool takes_locks = false;  ///< Whether `on_stored` does.
    Status status = Status::Failed;
};

/// Only jobs in the store call it.
class Logs {
public:
    virtual ~Logs() = default;

    /// The game's row must exist.
    virtual void start(Transaction& transaction, GameId game, const std::string& first_event, Ply ply) = 0;
    /// Sets each one's status: an append is stored only if its position is the end of the log. A game has one at most.
    virtual void append(Transaction& transaction, std::span<Append* const> appends) = 0;
    /// Throws Damaged if the log is shorter than `from`.
    virtual std::vector<std::string> read(Transaction& transaction, GameId game, LogPosition from) = 0;
};

std::unique_ptr<Logs> make_sqlite_logs();
/// The value of `games.log` in SQLite.
std::string pack_log(std::span<const std::string> events);

/// Another server has stored the event at this position. It is only a hint, and may lack the event.
struct Growth {
    GameId game{};
    LogPosition position{};
    std::optional<StampedEvent> event;
};

/// `on_growth` is called from other threads, for the games that this server holds.
std::unique_ptr<Logs> make_postgres_logs(Store& store, std::function<void(Growth)> on_growth);
/// Logs::read for PostgreSQL.
std::vector<std::string> select_events(Sql& sql, GameId game, LogPosition from);
/// Writes the whole log of a game that has none in PostgreSQL.
void insert_events(Sql& sql, GameId game, std::span<const std::string> events, Ply ply);

}  // namespace inarow::games
