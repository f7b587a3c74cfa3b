find_package(CLI11 REQUIRED)

add_executable(inarow-fit-win EXCLUDE_FROM_ALL fit_win.cpp)
target_link_libraries(inarow-fit-win PRIVATE inarow_analysis CLI11::CLI11 fmt::fmt)

add_custom_target(fit_win
  COMMAND inarow-fit-win ${PROJECT_SOURCE_DIR}/engine/analysis/win_weights.hpp
  USES_TERMINAL)

find_package(Eigen3 3.4 REQUIRED NO_MODULE)

add_library(inarow_self_play STATIC train/games.cpp train/samples.cpp train/self_play.cpp)
target_link_libraries(inarow_self_play PUBLIC inarow_bots)
target_compile_options(inarow_self_play PRIVATE -O2)

add_library(inarow_training STATIC train/gradient.cpp train/matrix.cpp train/optimiser.cpp train/rounds.cpp)
target_link_libraries(inarow_training PUBLIC inarow_self_play Eigen3::Eigen PRIVATE fmt::fmt)
# Approximate roots differ between makes of processor, and so would the weights.
target_compile_definitions(inarow_training PUBLIC EIGEN_FAST_MATH=0 EIGEN_NO_DEBUG)
target_compile_options(inarow_training PRIVATE -O3)
include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")); }]] INAROW_HAS_FMA)
if(INAROW_HAS_FMA)
  target_compile_options(inarow_training PUBLIC -mavx2 -mfma)
endif()

add_executable(inarow-train EXCLUDE_FROM_ALL train/main.cpp)
target_link_libraries(inarow-train PRIVATE inarow_training CLI11::CLI11)
target_compile_options(inarow-train PRIVATE -O0)

add_executable(inarow-tune EXCLUDE_FROM_ALL tune/contest.cpp tune/main.cpp ../clients/match/statistics.cpp)
target_link_libraries(inarow-tune PRIVATE inarow_self_play CLI11::CLI11 fmt::fmt)
target_compile_options(inarow-tune PRIVATE -O0)
