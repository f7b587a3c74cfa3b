find_package(CLI11 REQUIRED)

add_executable(inarow-fit-win EXCLUDE_FROM_ALL fit_win.cpp)
target_link_libraries(inarow-fit-win PRIVATE inarow_analysis CLI11::CLI11 fmt::fmt)

add_custom_target(fit_win
  COMMAND inarow-fit-win ${PROJECT_SOURCE_DIR}/engine/analysis/win_weights.hpp
  USES_TERMINAL)
