// The shared store: any number of servers on one PostgreSQL database.
#pragma once

#include <memory>
#include <string>

#include "server/platform/db/database.hpp"
#include "server/platform/db/schema.hpp"

namespace inarow {

class PostgresConnection;

/// Gives 0 for a database without our tables. Throws StoreFailure if it is newer than this program.
int read_postgres_format(Sql& sql);

/// Connects, and creates or migrates the schema. Servers that start together do that once.
void connect_and_migrate(PostgresConnection& connection, const Schema& schema);

/// Joins the servers at that URL. Throws StoreFailure.
std::unique_ptr<Database> open_postgres(const std::string& url, const Schema& schema);

}  // namespace inarow
