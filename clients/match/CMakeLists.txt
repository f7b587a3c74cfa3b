find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

inarow_library(inarow_match COLD
  SOURCES archive.cpp blocking_client.cpp built_in.cpp child_process.cpp command.cpp engine_process.cpp game_view.cpp
          match.cpp plan.cpp poller.cpp private_server.cpp referee.cpp report.cpp script.cpp standings.cpp
          statistics.cpp supervisor.cpp worker.cpp
  PUBLIC inarow_connection inarow_records fmt::fmt
  PRIVATE inarow_bots Boost::headers nlohmann_json::nlohmann_json Threads::Threads)

inarow_program(inarow-match COLD SOURCES main.cpp options.cpp LINK inarow_match CLI11::CLI11)
