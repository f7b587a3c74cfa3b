inarow_test(gomocup_test SOURCES brain_test.cpp LINK inarow_gomocup)
