find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(OpenSSL REQUIRED)

# The only place where the clients compile Asio and Beast.
inarow_library(inarow_transport COLD
  SOURCES event_loop.cpp listener.cpp websocket.cpp tournament_link.cpp transport.cpp
  PRIVATE inarow_address Boost::headers OpenSSL::SSL Threads::Threads)

inarow_library(inarow_address COLD SOURCES address.cpp PRIVATE inarow_protocol Boost::url fmt::fmt)

inarow_library(inarow_connection COLD
  SOURCES backoff.cpp client.cpp clock_flag.cpp request_tracker.cpp
  PUBLIC inarow_address inarow_protocol inarow_transport
  PRIVATE fmt::fmt)
