inarow_test(server_test
  SOURCES database_test.cpp game_count_test.cpp limits_test.cpp session_test.cpp simulation_test.cpp stored_form_test.cpp
  LINK inarow_service inarow_http)
