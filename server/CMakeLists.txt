include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
# Its CMake package insists on the HTTP server and client that go with it, and only the text format is wanted.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)

inarow_library(inarow_server_support
  SOURCES log.cpp secrets.cpp
  PUBLIC inarow_protocol fmt::fmt
  PRIVATE spdlog::spdlog OpenSSL::Crypto)

inarow_library(inarow_session
  SOURCES session/deadlines.cpp session/decide.cpp session/lobby.cpp session/session.cpp session/views.cpp
  PUBLIC inarow_protocol
  PRIVATE fmt::fmt)

inarow_library(inarow_store
  SOURCES store/cluster.cpp store/database.cpp store/database_games.cpp store/database_lobby.cpp
          store/database_players.cpp store/hints.cpp store/import.cpp store/postgres.cpp store/postgres_connection.cpp
          store/sqlite.cpp store/sqlite_connection.cpp store/sqlite_journal.cpp store/store.cpp store/stored_form.cpp
  PUBLIC inarow_session inarow_server_support Boost::headers Threads::Threads
  PRIVATE PostgreSQL::PostgreSQL SQLite::SQLite3)

inarow_library(inarow_service
  SOURCES service/admission.cpp service/bot_pool.cpp service/bot_seat.cpp service/client.cpp service/client_games.cpp
          service/client_lobby.cpp service/game_host.cpp service/metrics.cpp service/service.cpp service/teller.cpp
          service/timers.cpp service/worker.cpp
  PUBLIC inarow_store
  PRIVATE inarow_bots ${PROMETHEUS_CORE})

inarow_library(inarow_http
  SOURCES http/address.cpp http/origin.cpp http/routes.cpp
  PUBLIC inarow_protocol
  PRIVATE inarow_records fmt::fmt)
set(web ${PROJECT_SOURCE_DIR}/clients/web)
file(GLOB web_files CONFIGURE_DEPENDS ${web}/*.html ${web}/*.js ${web}/*.css ${web}/*.svg)
inarow_embed(inarow_http NAME web_files BASE ${web} FILES ${web_files})

# The only place where the server compiles Asio and Beast.
inarow_library(inarow_net
  SOURCES net/connection.cpp net/health.cpp net/http_session.cpp net/network_thread.cpp net/server.cpp
  PUBLIC inarow_service inarow_http)

inarow_program(inarow-server SOURCES command_line.cpp main.cpp LINK inarow_net CLI11::CLI11)
