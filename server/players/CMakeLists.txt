inarow_library(inarow_players SOURCES players.cpp presence.cpp tables.cpp PUBLIC inarow_platform)
