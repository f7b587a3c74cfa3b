# Installs the CMake package `inarow`, as the component `engine`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The headers move from engine/ to inarow/, so that they cannot be mistaken for a user's own.
foreach(header include/inarow/engine.hpp analysis/analyser.hpp bot.hpp cell.hpp grid.hpp openings/rule.hpp
               openings/state.hpp openings/step.hpp position.hpp renju.hpp rules.hpp side.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REPLACE "#include \"engine/" "#include \"inarow/" text "${text}")
  string(REPLACE "include/inarow/" "" header ${header})
  file(CONFIGURE OUTPUT include/inarow/${header} CONTENT "${text}" @ONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE COMPONENT engine)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/inarow)
install(TARGETS inarow_engine inarow_analysis inarow_bots inarow_rules EXPORT inarow
        ARCHIVE COMPONENT engine INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT inarow NAMESPACE inarow:: FILE inarow-targets.cmake DESTINATION ${package_folder} COMPONENT engine)
file(CONFIGURE OUTPUT inarow-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/inarow-targets.cmake)
]])
write_basic_package_version_file(inarow-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/inarow-config.cmake ${PROJECT_BINARY_DIR}/inarow-config-version.cmake
        DESTINATION ${package_folder} COMPONENT engine)
