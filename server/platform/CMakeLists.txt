find_package(OpenSSL REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
# Its CMake package insists on the HTTP server and client that go with it, and only the text format is wanted.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)

inarow_library(inarow_support
  SOURCES event_loop.cpp limits/limits.cpp limits/tickets.cpp log.cpp metrics.cpp priority.cpp secrets.cpp workers.cpp
  PUBLIC inarow_protocol Boost::headers fmt::fmt Threads::Threads
  PRIVATE spdlog::spdlog OpenSSL::Crypto ${PROMETHEUS_CORE})

inarow_library(inarow_db
  SOURCES cluster/postgres_cluster.cpp db/backup.cpp db/checker.cpp db/disk_reserve.cpp db/failures.cpp db/lane.cpp
          db/postgres.cpp db/postgres_connection.cpp db/reader.cpp db/record.cpp db/retention_clock.cpp db/schema.cpp
          db/sqlite.cpp db/sqlite_connection.cpp db/sqlite_files.cpp db/store.cpp db/transaction.cpp
          db/write_ahead_log.cpp
  PUBLIC inarow_support
  PRIVATE Boost::url PostgreSQL::PostgreSQL SQLite::SQLite3)

inarow_library(inarow_platform
  SOURCES http/address.cpp http/origin.cpp http/routes.cpp jobs/jobs.cpp router/connection.cpp router/router.cpp
          topics/topics.cpp
  PUBLIC inarow_db
  PRIVATE Boost::url)

# This is the only place where the server compiles Asio and Beast.
inarow_library(inarow_net
  SOURCES net/http_client.cpp net/http_session.cpp net/network_thread.cpp net/server.cpp net/websocket.cpp
  PUBLIC inarow_platform)
