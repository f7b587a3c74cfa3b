inarow_library(inarow_engine
  SOURCES cell.cpp position.cpp random_move.cpp renju.cpp rules.cpp
          openings/state.cpp openings/swap2.cpp openings/symmetry.cpp openings/taraguchi10.cpp)
# The search calls renju's rule, so that is optimised in every build too.
target_compile_options(inarow_engine PRIVATE -O2)

inarow_library(inarow_bots
  SOURCES bot.cpp heuristics.cpp openings/strategy.cpp search/board.cpp search/line.cpp search/model.cpp
          search/moves.cpp search/ranking.cpp search/search.cpp search/tree.cpp search/weights.cpp
  PUBLIC inarow_engine)
# An unoptimised search would make every test that plays a bot slow.
target_compile_options(inarow_bots PRIVATE -O2)

inarow_library(inarow_analysis
  SOURCES analysis/analyser.cpp analysis/assessment.cpp analysis/defence.cpp analysis/estimate.cpp analysis/review.cpp
          analysis/solver.cpp analysis/threats.cpp analysis/variations.cpp analysis/vcf.cpp analysis/win_model.cpp
  PUBLIC inarow_bots)
target_compile_options(inarow_analysis PRIVATE -O2)
