inarow_test(console_test SOURCES board_test.cpp input_test.cpp tournament_text_test.cpp wrap_test.cpp
  LINK inarow_console_input inarow_console_text)
