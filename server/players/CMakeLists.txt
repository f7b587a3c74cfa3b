find_library(ARGON2 argon2 REQUIRED)

inarow_library(inarow_players COLD
  SOURCES accounts.cpp devices.cpp password_limits.cpp passwords.cpp players.cpp presence.cpp scrubber.cpp tables.cpp
  PUBLIC inarow_platform
  PRIVATE ${ARGON2})
