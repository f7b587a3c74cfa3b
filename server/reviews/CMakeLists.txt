inarow_library(inarow_record_route COLD
  SOURCES record_route.cpp
  PUBLIC inarow_platform
  PRIVATE inarow_records)

inarow_library(inarow_reviews COLD
  SOURCES analyses.cpp askers.cpp followers.cpp review.cpp reviewer.cpp reviews.cpp tables.cpp
  PUBLIC inarow_analysis inarow_games
  PRIVATE inarow_record_route)
