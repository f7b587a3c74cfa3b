include_guard()

# inarow_embed(TARGET NAME name [BASE folder] FILES files...)
#
# Lets TARGET include "embedded/NAME.hpp", which defines inarow::embedded::NAME: a constexpr array of pairs of
# string_views, each a file's path below BASE (default: the current source folder) and its exact bytes.
# The header is written while configuring, so that linters find it before any build; changing a file reconfigures.
function(inarow_embed target)
  cmake_parse_arguments(arg "" "NAME;BASE" "FILES" ${ARGN})
  cmake_path(ABSOLUTE_PATH CMAKE_CURRENT_SOURCE_DIR OUTPUT_VARIABLE base)
  cmake_path(APPEND base "${arg_BASE}")

  set(entries "")
  foreach(source IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}" NORMALIZE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
    file(RELATIVE_PATH path "${base}" "${source}")
    file(SIZE "${source}" size)
    file(READ "${source}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "    {\"${path}\", {\"${escaped}\", ${size}}},\n")
  endforeach()
  list(LENGTH arg_FILES count)

  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/embedded/${arg_NAME}.hpp" @ONLY CONTENT [[
// Written by cmake/Embed.cmake.
#pragma once
#pragma GCC system_header

#include <array>
#include <string_view>
#include <utility>

namespace inarow::embedded {
inline constexpr std::array<std::pair<std::string_view, std::string_view>, @count@> @arg_NAME@{{
@entries@}};
}
]])
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
