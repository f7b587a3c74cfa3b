include(GNUInstallDirs)

# Nearly every target parses these headers. A build of separate files does without, so that a missing include shows. So do
# debug builds, since GCC 12 can crash on a target that is optimised more than the headers were.
if(CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE STREQUAL "Release")
  file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
  add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
  target_include_directories(common_headers PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(common_headers PRIVATE fmt::fmt)
  target_precompile_headers(common_headers PRIVATE
    <algorithm> <atomic> <chrono> <condition_variable> <deque> <filesystem> <functional> <map> <memory> <mutex> <set>
    <thread> <fmt/format.h> <protocol/codec.hpp> <protocol/words.hpp>)
endif()

# COLD marks code that is not on a move's way through the server.
# It is optimised less, since a newcomer waits for it to compile.
function(speed_up_compiling name is_cold)
  if(TARGET common_headers)
    target_link_libraries(${name} PRIVATE fmt::fmt)
    target_precompile_headers(${name} REUSE_FROM common_headers)
  endif()
  if(is_cold)
    # At this level GCC's warnings about the unused members of a variant are false.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endfunction()

# inarow_library(NAME [COLD] SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
function(inarow_library name)
  cmake_parse_arguments(arg "COLD" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  speed_up_compiling(${name} ${arg_COLD})
  set_property(GLOBAL APPEND PROPERTY INAROW_LIBRARIES ${name})
endfunction()

# inarow_program(NAME [COLD] SOURCES ... LINK libraries...): an installed program, which sees INAROW_VERSION.
function(inarow_program name)
  cmake_parse_arguments(arg "COLD" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  speed_up_compiling(${name} ${arg_COLD})
  target_compile_definitions(${name} PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
  install(TARGETS ${name} COMPONENT ${name})
endfunction()

# inarow_test(NAME SOURCES ... LINK libraries...): a GoogleTest program that CTest runs.
function(inarow_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gtest_main)
  # Optimising the tests' own code takes far longer than it saves.
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O0>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()
