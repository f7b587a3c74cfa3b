inarow_library(inarow_admin SOURCES admin.cpp PUBLIC inarow_games inarow_players)
inarow_library(inarow_admin_client SOURCES client.cpp PUBLIC inarow_net)
