find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

inarow_library(inarow_engine_test_data
  SOURCES costly_renju.cpp shared_data.cpp
  PUBLIC inarow_rules
  PRIVATE nlohmann_json::nlohmann_json)

inarow_library(inarow_engine_oracles SOURCES naive.cpp proof_checker.cpp sharp_position.cpp PUBLIC inarow_analysis)
# These work by brute force, which is too slow unoptimised.
target_compile_options(inarow_engine_oracles PRIVATE -O2)

inarow_test(engine_test
  SOURCES analysis_test.cpp bot_test.cpp network_test.cpp opening_bot_test.cpp opening_test.cpp renju_test.cpp
          rules_test.cpp search_test.cpp
  LINK inarow_bots inarow_engine_test_data inarow_engine_oracles rapidcheck)

add_executable(renju_bench renju_bench.cpp)
target_link_libraries(renju_bench PRIVATE inarow_bots inarow_engine_test_data benchmark::benchmark_main)
set_target_properties(renju_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

# Built only on request: cmake --build build/dev --target inarow-ladder
add_executable(inarow-ladder EXCLUDE_FROM_ALL
  ladder/anneal_renju.cpp ladder/main.cpp)
target_link_libraries(inarow-ladder PRIVATE inarow_self_play inarow_engine_test_data)
target_compile_definitions(inarow-ladder PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
target_compile_options(inarow-ladder PRIVATE -O2)

add_executable(kernel_digest EXCLUDE_FROM_ALL kernel_digest.cpp)
target_link_libraries(kernel_digest PRIVATE inarow_bots)
set_target_properties(kernel_digest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
