inarow_test(connection_test SOURCES address_test.cpp ledger_test.cpp timing_test.cpp LINK inarow_connection)
