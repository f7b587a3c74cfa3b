cmake_minimum_required(VERSION 3.25)
project(inarow VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A game server for tic-tac-toe and gomoku")

option(INAROW_TESTS "Build the tests and benchmarks" OFF)
option(INAROW_WERROR "Treat warnings as errors" OFF)
set(INAROW_SANITIZE "" CACHE STRING "What to pass to -fsanitize=")

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

enable_testing()

add_subdirectory(engine)
add_subdirectory(protocol)
add_subdirectory(records)
add_subdirectory(clients)
add_subdirectory(server)

if(INAROW_TESTS)
  include(cmake/UniqueNames.cmake)
  add_subdirectory(tests)
  add_subdirectory(tools)
endif()

include(cmake/Packaging.cmake)
