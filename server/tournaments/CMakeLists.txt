find_library(LEMON lemon REQUIRED)

# LEMON's headers do not compile as C++20.
inarow_library(inarow_matching
  SOURCES pairing/matching.cpp
  PRIVATE ${LEMON})
set_target_properties(inarow_matching PROPERTIES CXX_STANDARD 17 DISABLE_PRECOMPILE_HEADERS ON)

# These are pure: they have no I/O, and time is passed in.
inarow_library(inarow_tournament_rules COLD
  SOURCES agenda.cpp csv.cpp model.cpp pairing/ladder.cpp pairing/round_robin.cpp pairing/swiss.cpp standings.cpp
  PUBLIC inarow_ratings
  PRIVATE inarow_matching)

inarow_library(inarow_tournaments COLD
  SOURCES director.cpp edit.cpp entries.cpp feed.cpp mirrors.cpp results.cpp routes.cpp snapshot.cpp tables.cpp
          tournaments.cpp
  PUBLIC inarow_tournament_rules
  PRIVATE inarow_records)
