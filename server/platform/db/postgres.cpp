#include "server/platform/db/postgres.hpp"

#include <thread>

#include <fmt/format.h>

#include "server/platform/cluster/postgres_cluster.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/db/postgres_connection.hpp"

namespace inarow {
namespace {

Sql& migrated(PostgresConnection& connection, const Schema& schema) {
    connect_and_migrate(connection, schema);
    return connection;
}

class PostgresDatabase final : public Database {
public:
    PostgresDatabase(const std::string& url, const Schema& schema)
        : url_(url), sql_(url), cluster_(migrated(sql_, schema), url) {}

    Sql& sql() override { return sql_; }
    Cluster* cluster() override { return &cluster_; }

    std::unique_ptr<Sql> connect_reader() override {
        auto reader = std::make_unique<PostgresConnection>(url_);
        reader->connect();
        return reader;
    }

    void begin() override {
        sql_.run("BEGIN");
        cluster_.mark_transaction();
    }

    void commit() override {
        try {
            sql_.run("COMMIT");
        } catch (const Outage& failure) {
            throw CommitUnknown(failure.what());
        }
    }

    void roll_back() noexcept override {
        try {
            sql_.run_script("ROLLBACK");
        } catch (const StoreFailure&) {
            sql_.disconnect();
        }
    }

    bool was_committed() override {
        sql_.connect();
        return cluster_.is_mark_stored();
    }

    void probe() override {
        sql_.connect();
        cluster_.note_reconnection();
        cluster_.mark_transaction();
    }

private:
    std::string url_;
    PostgresConnection sql_;
    PostgresCluster cluster_;
};

int read_format(Sql& sql) {
    if (sql.run("SELECT 1 WHERE to_regclass('format') IS NOT NULL").empty()) return 0;
    const int format = sql.run("SELECT max(version) FROM format")[0][0].as<int>();
    refuse_newer_format(format);
    return format;
}

}  // namespace

void connect_and_migrate(PostgresConnection& connection, const Schema& schema) {
    connection.connect();
    // The key spells "inarow". A migration may take longer than a statement may wait, so this asks again and again.
    while (!connection.run("SELECT pg_try_advisory_lock(x'696e61726f77'::bigint)")[0][0].as<bool>()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    if (const int format = read_format(connection); format < stored_format) {
        connection.run_script("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '1min'");
        if (format == 0) connection.run_script("CREATE TABLE format (version bigint NOT NULL)");
        PostgresCluster::upgrade_tables(connection, format);
        schema.upgrade(connection, format);
        connection.run_script(fmt::format("DELETE FROM format; INSERT INTO format VALUES ({}); COMMIT", stored_format));
    }
    connection.run_script("SELECT pg_advisory_unlock_all()");
}

std::unique_ptr<Database> open_postgres(const std::string& url, const Schema& schema) {
    try {
        return std::make_unique<PostgresDatabase>(url, schema);
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot use the PostgreSQL database: {}", failure.what()));
    }
}

}  // namespace inarow
