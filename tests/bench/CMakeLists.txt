find_package(benchmark REQUIRED)

add_executable(move_bench move_bench.cpp)
target_link_libraries(move_bench PRIVATE inarow_game_rules benchmark::benchmark_main)

add_executable(fill_database fill_database.cpp)
target_link_libraries(fill_database PRIVATE inarow_application)

set_target_properties(move_bench fill_database PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

# Built only on request: cmake --build build/dev --target analysis_bench
find_package(CLI11 REQUIRED)
add_executable(analysis_bench EXCLUDE_FROM_ALL analysis_bench.cpp)
target_link_libraries(analysis_bench PRIVATE inarow_engine_oracles inarow_engine_test_data CLI11::CLI11 fmt::fmt)
set_target_properties(analysis_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

# peers/compare builds these.
find_package(Boost 1.81 CONFIG REQUIRED)
foreach(relay floor floor_raw)
  add_executable(${relay} EXCLUDE_FROM_ALL peers/servers/${relay}.cpp)
  target_include_directories(${relay} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${relay} PRIVATE Boost::headers Threads::Threads)
  set_target_properties(${relay} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endforeach()
