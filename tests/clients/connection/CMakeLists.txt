inarow_test(connection_test SOURCES address_test.cpp request_tracker_test.cpp timing_test.cpp tournament_link_test.cpp
  LINK inarow_connection)
