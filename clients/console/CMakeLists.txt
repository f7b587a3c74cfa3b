find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# The parts that do no I/O, which the unit tests and the fuzzer link too.
inarow_library(inarow_console_input COLD SOURCES input.cpp PUBLIC inarow_protocol)
inarow_library(inarow_console_text COLD SOURCES board.cpp language.cpp opening_guide.cpp tournament_text.cpp wrap.cpp
  PUBLIC inarow_protocol fmt::fmt PRIVATE inarow_connection PkgConfig::utf8proc)

inarow_library(inarow_console_options SOURCES options.cpp PUBLIC inarow_connection inarow_console_input inarow_console_text PRIVATE CLI11::CLI11)
target_compile_definitions(inarow_console_options PRIVATE INAROW_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, and optimising it would take longer than compiling the rest of the console.
target_compile_options(inarow_console_options PRIVATE -O0)
set_target_properties(inarow_console_options PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

inarow_program(inarow COLD
  SOURCES account.cpp console.cpp event_source.cpp game_controller.cpp game_view.cpp line_editor.cpp main.cpp menu.cpp
          overview.cpp replay.cpp resume_file.cpp review.cpp saved_login.cpp session.cpp shortcuts.cpp state_folder.cpp
          stdin_reader.cpp terminal.cpp tournament.cpp waiting.cpp
  LINK inarow_console_options inarow_analysis inarow_records Threads::Threads PkgConfig::libedit)
