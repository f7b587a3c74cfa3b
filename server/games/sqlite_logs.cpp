// A commit adds one row to `journal`, which holds all its events, so it writes about one page however many games moved.
// A game's own row gets its log when the game starts or ends, and when the journal has grown long enough to be emptied.
// The logs of unfinished games are also kept in memory.
#include <algorithm>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/games/logs.hpp"
#include "server/games/summary.hpp"

namespace inarow::games {
namespace {

/// An event that is cut short reads as an empty one, which fails its checksum when its game is loaded.
std::string_view take_event(std::string_view& packed) {
    try {
        return stored::take_bytes(packed);
    } catch (const Damaged&) {
        return packed = {};
    }
}

struct Log {
    std::string packed;
    LogPosition length{};
    bool is_saved = true;  ///< The game's row holds all of it.

    static Log unpack(std::string_view packed) {
        Log log;
        while (!packed.empty()) log.add(take_event(packed));
        log.is_saved = true;
        return log;
    }

    void add(std::string_view event) {
        stored::put_bytes(packed, event);
        length = next(length);
        is_saved = false;
    }
};

/// A row names the games of its events twice, so that damage to it can still be traced to those games.
std::string_view games_of(const SqlRow& row) {
    try {
        return stored::verify_checksum(row[0].bytes, {});
    } catch (const Damaged&) {
        return stored::verify_checksum(row[1].bytes, {});
    }
}

class SqliteLogs final : public Logs {
public:
    void start(Transaction& transaction, GameId game, const std::string& first_event, Ply) override {
        prepare_to_change(transaction);
        Log& log = open_[game];
        log.add(first_event);
        save(transaction, game, log);
    }

    void append(Transaction& transaction, std::span<Append* const> appends) override {
        prepare_to_change(transaction);
        std::string games;
        std::string events;
        for (Append* append : appends) {
            const auto open = open_.find(append->game);
            Log finished;
            if (open == open_.end()) finished = read_row(transaction, append->game);
            Log& log = open == open_.end() ? finished : open->second;
            append->status = log.length == append->position ? Append::Status::Stored : Append::Status::Conflict;
            if (append->status == Append::Status::Conflict) continue;
            log.add(append->bytes);
            if (append->is_final) {
                save(transaction, append->game, log);
                open_.erase(append->game);
            } else {
                stored::put_number(games, static_cast<std::uint64_t>(append->game));
                stored::put_bytes(events, append->bytes);
            }
        }
        if (!events.empty()) write_journal(transaction, std::move(games), events);
    }

    std::vector<std::string> read(Transaction& transaction, GameId game, LogPosition from) override {
        if (is_stale_) reload(transaction);
        const auto open = open_.find(game);
        const Log log = open == open_.end() ? read_row(transaction, game) : open->second;
        if (log.length < from) throw Damaged("its log has shrunk");
        std::vector<std::string> events;
        std::string_view rest = log.packed;
        for (LogPosition position{0}; !rest.empty(); position = next(position)) {
            const std::string_view event = stored::take_bytes(rest);
            if (position >= from) events.emplace_back(event);
        }
        return events;
    }

private:
    void prepare_to_change(Transaction& transaction) {
        if (is_stale_) reload(transaction);
        transaction.after_rollback([this] { is_stale_ = true; });
    }

    void reload(Transaction& transaction) {
        open_.clear();
        journal_bytes_ = 0;
        for (const SqlRow& row : transaction.run("SELECT id, log FROM games WHERE finished_us IS NULL")) {
            open_.emplace(row[0].as<GameId>(), Log::unpack(row[1].bytes));
        }
        for (const SqlRow& row : transaction.run("SELECT games, games_again, events FROM journal ORDER BY number")) {
            std::string_view events = row[2].bytes;
            journal_bytes_ += row[0].bytes.size() + events.size();
            for (std::string_view games = games_of(row); !games.empty();) {
                const auto log = open_.find(GameId{stored::take_number(games)});
                const std::string_view event = take_event(events);
                if (log != open_.end()) log->second.add(event);
            }
        }
        is_stale_ = false;
    }

    void write_journal(Transaction& transaction, std::string games, const std::string& events) {
        journal_bytes_ += games.size() + events.size();
        // Start-up reads the whole journal, and emptying it writes every open game: both follow the games in play.
        constexpr std::size_t least_bytes = 384 << 10;
        constexpr std::size_t bytes_for_each_game = 6 << 10;
        if (journal_bytes_ < std::max(least_bytes, open_.size() * bytes_for_each_game)) {
            stored::add_checksum(games, {});
            transaction.run("INSERT INTO journal (games, events, games_again) VALUES ($1, $2, $1)",
                            {Blob{games}, Blob{events}});
            return;
        }
        for (auto& [game, log] : open_) save(transaction, game, log);
        transaction.run("DELETE FROM journal");
        journal_bytes_ = 0;
    }

    static Log read_row(Transaction& transaction, GameId game) {
        const SqlRows rows = transaction.run("SELECT log, summary FROM games WHERE id = $1", {game});
        if (rows.empty()) return {};
        // Without the journal's part, its log would read as a shorter game.
        if (!decode_summary(rows[0][1].bytes, game).ending) throw Damaged("it is missing among the unfinished games");
        return Log::unpack(rows[0][0].bytes);
    }

    static void save(Transaction& transaction, GameId game, Log& log) {
        if (std::exchange(log.is_saved, true)) return;
        transaction.run("UPDATE games SET log = $2 WHERE id = $1", {game, Blob{log.packed}});
    }

    boost::unordered_flat_map<GameId, Log> open_;
    std::size_t journal_bytes_ = 0;
    /// The memory has yet to be read, or holds changes that were rolled back.
    bool is_stale_ = true;
};

}  // namespace

std::unique_ptr<Logs> make_sqlite_logs() {
    return std::make_unique<SqliteLogs>();
}

std::string pack_log(std::span<const std::string> events) {
    std::string packed;
    for (const std::string& event : events) stored::put_bytes(packed, event);
    return packed;
}

}  // namespace inarow::games
