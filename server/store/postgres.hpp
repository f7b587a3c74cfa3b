// The shared store: any number of servers on one PostgreSQL database.
#pragma once

#include <memory>
#include <string>

#include "server/store/backend.hpp"

namespace inarow {

class PostgresConnection;

/// Connects, and creates or migrates the schema. Servers that start together do that once.
void connect_and_migrate(PostgresConnection& connection);

/// Joins the servers at that URL. Throws StoreFailure.
std::unique_ptr<Backend> open_postgres(const std::string& url);

}  // namespace inarow
