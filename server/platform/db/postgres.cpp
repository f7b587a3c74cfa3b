#include "server/platform/db/postgres.hpp"

#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    PostgresDatabase(const std::string& url, const PostgresCluster& main)
        : url_(url), sql_(url), cluster_(sql_, url, main) {
        sql_.connect();
    }

    Sql& sql() override { return sql_; }
    Cluster* cluster() override { return &cluster_; }

    std::unique_ptr<Sql> connect_reader() override {
        auto reader = std::make_unique<PostgresConnection>(url_);
        reader->connect();
        return reader;
    }

    std::unique_ptr<Database> connect_express() override { return std::make_unique<PostgresDatabase>(url_, cluster_); }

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
        cluster_.note_commit();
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

    Continuity probe() override {
        sql_.connect();
        return cluster_.resume();
    }

private:
    std::string url_;
    PostgresConnection sql_;
    PostgresCluster cluster_;
};

/// Throws unless the role has the rights, naming the statement that gives them.
void require_grant(Sql& sql, bool granted, std::string_view purpose, std::string_view rights) {
    if (granted) return;
    const SqlRow names =
        sql.run("SELECT quote_ident(coalesce(current_schema, 'public')), quote_ident(current_user)")[0];
    throw StoreFailure(fmt::format("its role may not {}; as the database's owner, run: GRANT {} SCHEMA {} TO {}",
                                   purpose, rights, names[0].bytes, names[1].bytes));
}

/// Tables that are not there yet are passed over.
void require_use_of(Sql& sql, const std::vector<std::string>& tables) {
    const SqlRows missing = sql.run(
        "SELECT 1 FROM unnest(string_to_array($1, ',')) AS name, unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) AS use"
        " WHERE NOT has_table_privilege(to_regclass(name), use)",
        {fmt::format("{}", fmt::join(tables, ","))});
    require_grant(sql, missing.empty(), "use the tables", "SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN");
}

void upgrade_postgres(PostgresConnection& sql, const Schema& schema, int format) {
    require_grant(sql, !sql.run("SELECT current_schema")[0][0].is_null, "use the schema", "USAGE, CREATE ON");
    require_grant(sql, sql.run("SELECT has_schema_privilege(current_schema, 'CREATE')")[0][0].as<bool>(),
                  "create the tables", "CREATE ON");
    const SqlRows owner = sql.run(
        "SELECT relowner::regrole::text FROM pg_class WHERE oid = to_regclass('format') AND NOT pg_has_role(relowner, "
        "'USAGE')");
    if (!owner.empty()) {
        throw StoreFailure(fmt::format("it must be migrated to format {}: start once as {}, who owns the tables",
                                       stored_format, owner[0][0].bytes));
    }
    sql.lift_time_limits();
    sql.run_script("BEGIN");
    if (format == 0) sql.run_script("CREATE TABLE format (version bigint NOT NULL)");
    PostgresCluster::upgrade_tables(sql, format);
    schema.upgrade(sql, format);
    sql.run_script(fmt::format("DELETE FROM format; INSERT INTO format VALUES ({}); COMMIT", stored_format));
}

}  // namespace

int read_postgres_format(Sql& sql) {
    if (sql.run("SELECT 1 WHERE to_regclass('format') IS NOT NULL").empty()) return 0;
    const int format = sql.run("SELECT max(version) FROM format")[0][0].as<int>();
    refuse_newer_format(format);
    if (format == 0) throw StoreFailure("its table `format` is empty");
    return format;
}

void connect_and_migrate(PostgresConnection& connection, const Schema& schema) {
    connection.connect();
    // The key spells "inarow". A migration may take longer than a statement may wait, so this asks again and again.
    while (!connection.run("SELECT pg_try_advisory_lock(x'696e61726f77'::bigint)")[0][0].as<bool>()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    std::vector<std::string> tables = schema.table_names();
    tables.insert(tables.end(), {"format", "servers", "express_marks", "mail"});
    require_use_of(connection, tables);
    const int format = read_postgres_format(connection);
    if (format == stored_format) return connection.run_script("SELECT pg_advisory_unlock_all()");
    upgrade_postgres(connection, schema, format);
    connection.connect();  // This drops the lock, and brings the time limits back.
}

std::unique_ptr<Database> open_postgres(const std::string& url, const Schema& schema) {
    try {
        return std::make_unique<PostgresDatabase>(url, schema);
    } catch (const StoreFailure& failure) {
        throw StoreFailure(fmt::format("cannot use the PostgreSQL database: {}", failure.what()));
    }
}

}  // namespace inarow
