find_package(CLI11 REQUIRED)

inarow_program(inarow-bridge COLD
  SOURCES bridge.cpp challenges.cpp checks.cpp entry.cpp live_game.cpp log.cpp main.cpp options.cpp player.cpp
          script_process.cpp
  LINK inarow_match CLI11::CLI11 Threads::Threads)
