inarow_library(inarow_lobby SOURCES lobby.cpp matching.cpp waits.cpp PUBLIC inarow_games)
