find_library(SODIUM sodium REQUIRED)

inarow_library(inarow_players
  SOURCES accounts.cpp devices.cpp password_limits.cpp passwords.cpp players.cpp presence.cpp scrubber.cpp tables.cpp
  PUBLIC inarow_platform
  PRIVATE ${SODIUM})
