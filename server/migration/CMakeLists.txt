inarow_library(inarow_migration COLD SOURCES convert_log.cpp format1.cpp import.cpp migration.cpp PUBLIC inarow_game_storage)
