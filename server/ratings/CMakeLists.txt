inarow_library(inarow_ratings COLD
  SOURCES glicko.cpp ratings.cpp routes.cpp tables.cpp
  PUBLIC inarow_games
  PRIVATE inarow_records)
