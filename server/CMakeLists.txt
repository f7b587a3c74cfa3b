find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)

# In a unity build GCC takes each source for a header, and warns of every lambda in a coroutine.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# Ninja starts on targets in this order. With the large ones first, no core stands idle at the end.
add_subdirectory(page)
add_subdirectory(platform)
add_subdirectory(players)
add_subdirectory(games)
add_subdirectory(lobby)
add_subdirectory(ratings)
add_subdirectory(reviews)
add_subdirectory(tournaments)
add_subdirectory(admin)
add_subdirectory(migration)

inarow_library(inarow_application COLD
  SOURCES application.cpp
  PUBLIC inarow_admin inarow_games inarow_lobby inarow_migration inarow_ratings inarow_reviews inarow_tournaments
  PRIVATE inarow_page)

inarow_program(inarow-server COLD
  SOURCES command_line.cpp main.cpp
  LINK inarow_admin_client inarow_application inarow_net CLI11::CLI11)
