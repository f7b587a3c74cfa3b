// Each event is a row whose key is its game and position, so of two appends at one position only one succeeds.
// The other servers that hold the game hear of it by a hint, and also ask every few seconds how long its log is.
#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>

#include "server/games/logs.hpp"
#include "server/platform/db/number_list.hpp"

namespace inarow::games {
namespace {

/// Rows for `events`, as a few parameters whatever their number.
struct EventRows {
    void add(GameId game, LogPosition position, Ply ply, std::string_view event) {
        games.add(game);
        positions.add(position);
        plies.add(ply.count);
        starts.add(bytes.size() + 1);
        sizes.add(event.size());
        bytes += event;
    }

    /// Gives the game of each row that was not there yet. Unless the rows are a whole log, each must follow a stored
    /// one.
    SqlRows insert(Sql& sql, bool is_whole_log) const {
        return sql.run(
            "INSERT INTO events (game, position, ply, bytes) SELECT game, position, ply, substr($6, start, size)"
            " FROM unnest(string_to_array($1, ',')::bigint[], string_to_array($2, ',')::bigint[],"
            "  string_to_array($3, ',')::int[], string_to_array($4, ',')::int[], string_to_array($5, ',')::int[])"
            " AS batch (game, position, ply, start, size) WHERE $7 = 1 OR"
            "  (SELECT true FROM events WHERE game = batch.game AND position = batch.position - 1)"
            " ON CONFLICT DO NOTHING RETURNING game",
            {games.text, positions.text, plies.text, starts.text, sizes.text, Blob{bytes}, is_whole_log});
    }

    NumberList games, positions, plies, starts, sizes;
    std::string bytes;
};

std::string hint_for(const Append& append) {
    // Without the event its reader asks the store, and gets its mail on the way.
    return fmt::format("{} {} {}", static_cast<std::uint64_t>(append.game), static_cast<std::int64_t>(append.position),
                       append.needs_load ? "" : boost::algorithm::hex(append.bytes));
}

std::optional<Growth> parse_hint(std::string_view hint) {
    std::istringstream words{std::string(hint)};
    std::uint64_t game = 0;
    std::int64_t position = 0;
    if (!(words >> game >> position)) return std::nullopt;
    Growth growth{GameId{game}, LogPosition{position}};
    try {
        if (std::string hex; words >> hex) {
            growth.event = decode_event(boost::algorithm::unhex(hex), growth.game, growth.position);
        }
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return growth;
}

class PostgresLogs final : public Logs {
public:
    PostgresLogs(Store& store, std::function<void(Growth)> on_growth) : on_growth_(std::move(on_growth)) {
        store.on_hint.add([this](std::string_view hint) {
            if (auto growth = parse_hint(hint)) on_growth_(std::move(*growth));
        });
        store.every(std::chrono::seconds(2), std::bind_front(&PostgresLogs::poll, this));
    }

    void start(Transaction& transaction, GameId game, const std::string& first_event, Ply ply) override {
        insert_events(transaction.sql(), game, {&first_event, 1}, ply);
    }

    void append(Transaction& transaction, std::span<Append* const> appends) override {
        // Every server inserts in the order of the games' ids, so two cannot deadlock.
        std::vector<Append*> sorted(appends.begin(), appends.end());
        std::ranges::sort(sorted, {}, &Append::game);
        EventRows rows;
        for (Append* append : sorted) {
            rows.add(append->game, append->position, append->ply, append->bytes);
            append->status = Append::Status::Conflict;
        }
        std::map<GameId, std::string> hints;
        for (const SqlRow& row : rows.insert(transaction.sql(), false)) {
            Append& append = **std::ranges::lower_bound(sorted, row[0].as<GameId>(), {}, &Append::game);
            append.status = Append::Status::Stored;
            hints[append.game] = hint_for(append);
        }
        if (!hints.empty()) transaction.hint_after_commit(std::bind_front(add_hints, std::move(hints)));
    }

    std::vector<std::string> read(Transaction& transaction, GameId game, LogPosition from) override {
        return select_events(transaction.sql(), game, from);
    }

private:
    static void add_hints(const std::map<GameId, std::string>& hints, Sql& sql, Cluster& cluster) {
        NumberList games;
        for (const auto& entry : hints) games.add(entry.first);
        for (const SqlRow& row : sql.run("SELECT server, game FROM holders"
                                         " WHERE game = ANY (string_to_array($1, ',')::bigint[]) AND server <> $2",
                                         {games.text, cluster.here()})) {
            cluster.add_hint(row[0].as<ServerId>(), hints.at(row[1].as<GameId>()));
        }
    }

    bool poll(Transaction& transaction) {
        SqlRows ends = transaction.run(
            "SELECT game, (SELECT max(position) FROM events WHERE game = holders.game) FROM holders WHERE server = $1",
            {transaction.here()});
        transaction.after_commit([this, ends = std::move(ends)] {
            for (const SqlRow& row : ends) on_growth_({row[0].as<GameId>(), row[1].as<LogPosition>()});
        });
        return false;
    }

    std::function<void(Growth)> on_growth_;
};

}  // namespace

std::unique_ptr<Logs> make_postgres_logs(Store& store, std::function<void(Growth)> on_growth) {
    return std::make_unique<PostgresLogs>(store, std::move(on_growth));
}

std::vector<std::string> select_events(Sql& sql, GameId game, LogPosition from) {
    // The event before `from` is read as well, to show that the log reaches so far.
    SqlRows rows =
        sql.run("SELECT bytes FROM events WHERE game = $1 AND position >= $2 - 1 ORDER BY position", {game, from});
    if (rows.empty()) throw Damaged("its log has shrunk");
    std::vector<std::string> events;
    for (SqlRow& row : std::span(rows).subspan(from == LogPosition{0} ? 0 : 1))
        events.push_back(std::move(row[0].bytes));
    return events;
}

void insert_events(Sql& sql, GameId game, std::span<const std::string> events, Ply ply) {
    EventRows rows;
    for (LogPosition position{0}; const std::string& event : events) {
        rows.add(game, std::exchange(position, next(position)), ply, event);
    }
    rows.insert(sql, true);
}

}  // namespace inarow::games
