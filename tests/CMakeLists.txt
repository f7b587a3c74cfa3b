find_package(GTest REQUIRED)

inarow_add_subdirectories(engine protocol records server clients/connection clients/console clients/load clients/gomocup clients/match fuzz bench)
