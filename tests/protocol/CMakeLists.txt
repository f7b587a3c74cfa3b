inarow_test(protocol_test
  SOURCES accounts_test.cpp message_test.cpp request_json_test.cpp request_test.cpp text_test.cpp
  LINK inarow_protocol)
