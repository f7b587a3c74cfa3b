find_package(benchmark REQUIRED)

add_executable(move_bench move_bench.cpp)
target_link_libraries(move_bench PRIVATE inarow_game_rules benchmark::benchmark_main)

add_executable(fill_database fill_database.cpp)
target_link_libraries(fill_database PRIVATE inarow_application)

set_target_properties(move_bench fill_database PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
