inarow_test(match_test SOURCES plan_test.cpp report_test.cpp statistics_test.cpp LINK inarow_match)
