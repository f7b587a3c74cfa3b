inarow_test(match_test SOURCES opening_test.cpp plan_test.cpp report_test.cpp statistics_test.cpp LINK inarow_match)
