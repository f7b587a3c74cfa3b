find_package(CLI11 REQUIRED)

inarow_library(inarow_load
  SOURCES histogram.cpp pair.cpp report.cpp run.cpp game_checker.cpp watcher.cpp
  PUBLIC inarow_connection
  PRIVATE fmt::fmt)

inarow_program(inarow-load SOURCES main.cpp LINK inarow_load CLI11::CLI11 fmt::fmt)
