inarow_library(inarow_lobby COLD
  SOURCES invitation.cpp invitation_tables.cpp invitations.cpp lobby.cpp matching.cpp pairing.cpp queues.cpp waits.cpp
  PUBLIC inarow_games)
