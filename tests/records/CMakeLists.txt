inarow_test(records_test SOURCES awkward_test.cpp openings_test.cpp read_test.cpp write_test.cpp LINK inarow_records)
