inarow_library(inarow_reviews
  SOURCES analyses.cpp askers.cpp followers.cpp record_route.cpp review.cpp reviewer.cpp reviews.cpp tables.cpp
  PUBLIC inarow_analysis inarow_games
  PRIVATE inarow_records)
