inarow_library(inarow_admin COLD SOURCES admin.cpp PUBLIC inarow_games inarow_players)
inarow_library(inarow_admin_client COLD SOURCES client.cpp PUBLIC inarow_net)
