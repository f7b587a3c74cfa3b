# This folder also builds alone, so it uses nothing from the rest of the project.
cmake_minimum_required(VERSION 3.25)
project(inarow_engine VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  # The installed libraries may end up in a shared one.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  add_compile_definitions($<$<NOT:$<CONFIG:Debug>>:NDEBUG>)
endif()
find_package(Threads REQUIRED)

# engine_part(NAME SOURCES...)
function(engine_part name)
  add_library(inarow_${name} STATIC ${ARGN})
  target_compile_features(inarow_${name} PUBLIC cxx_std_20)
  target_include_directories(inarow_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/..>)
  # An unoptimised search is too slow even for tests, and it calls renju's rule.
  target_compile_options(inarow_${name} PRIVATE -O2)
  set_target_properties(inarow_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY INAROW_LIBRARIES inarow_${name})
endfunction()

engine_part(rules
  cell.cpp position.cpp random_move.cpp renju.cpp rules.cpp
  openings/state.cpp openings/swap2.cpp openings/symmetry.cpp openings/taraguchi10.cpp)

engine_part(bots
  bot.cpp heuristics.cpp network/evaluator.cpp network/kernels.cpp network/plain.cpp network/weights.cpp
  openings/strategy.cpp search/board.cpp search/line.cpp search/linear.cpp search/linear_weights.cpp search/model.cpp
  search/moves.cpp search/ranking.cpp search/search.cpp search/tree.cpp)
target_link_libraries(inarow_bots PUBLIC inarow_rules Threads::Threads)

set(weights ${PROJECT_SOURCE_DIR}/network/weights.bin)
set_source_files_properties(network/weights.cpp PROPERTIES
  COMPILE_DEFINITIONS INAROW_WEIGHTS_FILE="${weights}" OBJECT_DEPENDS ${weights})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
  target_sources(inarow_bots PRIVATE network/avx2.cpp)
  target_compile_definitions(inarow_bots PRIVATE INAROW_AVX2)
  set_source_files_properties(network/avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_sources(inarow_bots PRIVATE network/neon.cpp)
  target_compile_definitions(inarow_bots PRIVATE INAROW_NEON)
endif()

engine_part(analysis
  analysis/analyser.cpp analysis/assessment.cpp analysis/defence.cpp analysis/estimate.cpp analysis/game_review.cpp
  analysis/review.cpp analysis/solver.cpp analysis/threats.cpp analysis/variations.cpp analysis/vcf.cpp
  analysis/win_model.cpp)
target_link_libraries(inarow_analysis PUBLIC inarow_bots)

add_library(inarow_engine INTERFACE)
add_library(inarow::engine ALIAS inarow_engine)
set_target_properties(inarow_engine PROPERTIES EXPORT_NAME engine)
target_include_directories(inarow_engine INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(inarow_engine INTERFACE inarow_analysis)

include(package.cmake)
