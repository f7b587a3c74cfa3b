inarow_test(records_test SOURCES openings_test.cpp read_test.cpp write_test.cpp LINK inarow_records)
