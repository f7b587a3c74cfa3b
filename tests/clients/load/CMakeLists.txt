inarow_test(load_test SOURCES histogram_test.cpp tracker_test.cpp LINK inarow_load)
