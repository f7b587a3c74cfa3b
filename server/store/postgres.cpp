#include "server/store/postgres.hpp"

#include <algorithm>
#include <stop_token>
#include <thread>

#include <fmt/format.h>

#include "server/log.hpp"
#include "server/store/cluster.hpp"
#include "server/store/failures.hpp"
#include "server/store/hints.hpp"
#include "server/store/number_list.hpp"
#include "server/store/postgres_connection.hpp"
#include "server/store/postgres_schema.hpp"

namespace inarow {
namespace {

/// Listens until the connection fails or `stop` is requested.
void relay_hints(PostgresConnection& connection, const std::stop_token& stop,
                 const std::function<void(notice::Grew)>& grew, const std::function<void()>& has_mail) {
    constexpr int quiet_waits_before_a_check = 30;
    for (int quiet_waits = 0; !stop.stop_requested();) {
        const auto payloads = connection.await_notifications(Millis(100));
        for (const std::string& payload : payloads) {
            Hints hints = parse_hints(payload);
            for (notice::Grew& growth : hints.growth) grew(std::move(growth));
            if (hints.mail) has_mail();
        }
        // A connection that has been cut without a word is only found out by using it.
        if (payloads.empty() && ++quiet_waits % quiet_waits_before_a_check == 0) connection.run("SELECT 1");
    }
}

Cluster join_cluster(PostgresConnection& connection) {
    connect_and_migrate(connection);
    return Cluster(connection);
}

class PostgresBackend final : public Backend {
public:
    explicit PostgresBackend(const std::string& url) : sql_(url), cluster_(join_cluster(sql_)), listening_(url) {
        subscribe();
    }

    Sql& sql() override { return sql_; }
    [[nodiscard]] ServerId here() const override { return cluster_.here(); }
    Cluster* cluster() override { return &cluster_; }

    void begin() override {
        sql_.run("BEGIN");
        cluster_.mark_transaction();
    }

    void commit() override {
        try {
            sql_.run("COMMIT");
        } catch (const StoreFailure& failure) {
            throw CommitUnknown(failure.what());
        }
    }

    void roll_back() noexcept override { sql_.disconnect(); }

    bool was_committed() override {
        sql_.connect();
        return cluster_.is_mark_stored();
    }

    void probe() override {
        sql_.connect();
        cluster_.note_reconnection();
        cluster_.mark_transaction();
    }

    void start_log(GameId game, std::string_view first_event) override {
        sql_.run("INSERT INTO events (game, position, bytes) VALUES ($1, 0, $2)", {game, Blob{first_event}});
    }

    void append(std::span<Append* const> appends) override {
        // Every server inserts in the order of the games' ids, so two cannot deadlock.
        std::vector<Append*> sorted(appends.begin(), appends.end());
        std::ranges::sort(sorted, {}, &Append::game);
        NumberList games, positions, starts, sizes;
        std::string bytes;
        for (Append* append : sorted) {
            games.add(append->game);
            positions.add(append->position);
            starts.add(bytes.size() + 1);
            sizes.add(append->bytes.size());
            bytes += append->bytes;
            append->status = Append::Status::Conflict;
        }
        const SqlRows inserted = sql_.run(
            "INSERT INTO events (game, position, bytes) SELECT game, position, substr($5, start, size)"
            " FROM unnest(string_to_array($1, ',')::bigint[], string_to_array($2, ',')::bigint[],"
            "  string_to_array($3, ',')::int[], string_to_array($4, ',')::int[]) AS batch (game, position, start, size)"
            " ON CONFLICT DO NOTHING RETURNING game",
            {games.text, positions.text, starts.text, sizes.text, Blob{bytes}});
        for (const SqlRow& row : inserted) {
            Append& append = **std::ranges::lower_bound(sorted, row[0].as<GameId>(), {}, &Append::game);
            append.status = Append::Status::Stored;
            cluster_.note_stored(append);
        }
    }

    std::vector<std::string> read_log(GameId game, LogPosition from) override {
        std::vector<std::string> events;
        for (SqlRow& row :
             sql_.run("SELECT bytes FROM events WHERE game = $1 AND position >= $2 ORDER BY position", {game, from})) {
            events.push_back(std::move(row[0].bytes));
        }
        return events;
    }

    void listen(std::function<void(notice::Grew)> grew, std::function<void()> has_mail) override {
        listener_ =
            std::jthread([this, grew = std::move(grew), has_mail = std::move(has_mail)](const std::stop_token& stop) {
                for (bool subscribed = true; !stop.stop_requested(); subscribed = false) {
                    try {
                        if (!subscribed) subscribe();
                        relay_hints(listening_, stop, grew, has_mail);
                    } catch (const StoreFailure& failure) {
                        log::debug(fmt::format("not hearing the other servers: {}", failure.what()));
                        std::this_thread::sleep_for(Millis(100));
                    }
                }
            });
    }

private:
    void subscribe() {
        listening_.connect();
        listening_.run_script("LISTEN " + channel_of(here()));
    }

    PostgresConnection sql_;
    Cluster cluster_;
    PostgresConnection listening_;
    std::jthread listener_;
};

}  // namespace

void connect_and_migrate(PostgresConnection& connection) {
    connection.connect();
    // The key spells "inarow".
    connection.run_script(
        "BEGIN; SELECT pg_advisory_xact_lock(x'696e61726f77'::bigint);"
        " CREATE TABLE IF NOT EXISTS format (version bigint NOT NULL)");
    auto format = connection.run("SELECT max(version) FROM format")[0][0].as<std::size_t>();
    if (format > postgres_migrations.size()) {
        throw StoreFailure(fmt::format("it has format {}, from a newer inarow; this one reads formats up to {}", format,
                                       postgres_migrations.size()));
    }
    for (; format < postgres_migrations.size(); ++format) {
        connection.run_script(fmt::format("{} DELETE FROM format; INSERT INTO format VALUES ({})",
                                          postgres_migrations[format], format + 1));
    }
    connection.run("COMMIT");
}

std::unique_ptr<Backend> open_postgres(const std::string& url) {
    try {
        return std::make_unique<PostgresBackend>(url);
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot use the PostgreSQL database: {}", failure.what()));
    }
}

}  // namespace inarow
