inarow_test(load_test SOURCES histogram_test.cpp game_checker_test.cpp LINK inarow_load)
