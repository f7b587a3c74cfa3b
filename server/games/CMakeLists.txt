# These are pure: they have no I/O, and time is passed in.
inarow_library(inarow_game_rules
  SOURCES consequences.cpp decide.cpp events.cpp state.cpp summary.cpp views.cpp
  PUBLIC inarow_players)

inarow_library(inarow_game_storage
  SOURCES appender.cpp check.cpp effects.cpp holders.cpp postgres_logs.cpp pruner.cpp rematch_offers.cpp repository.cpp
          sqlite_logs.cpp tables.cpp
  PUBLIC inarow_game_rules)

inarow_library(inarow_games
  SOURCES announcer.cpp bot_player.cpp bot_pool.cpp games.cpp host.cpp hosts.cpp listings.cpp quota.cpp routes.cpp
          sessions.cpp
  PUBLIC inarow_game_storage
  PRIVATE inarow_bots inarow_records)
