find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

inarow_library(inarow_protocol
  SOURCES credentials.cpp decode.cpp encode.cpp fields.cpp ids.cpp messages.cpp scan.cpp schema.cpp terms.cpp text.cpp
          time.cpp
  PUBLIC inarow_rules
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc)

# The browser's types are checked in, so that linting the browser client needs no C++ build. A test keeps them current.
if(INAROW_TESTS)
  set(types_file ${PROJECT_SOURCE_DIR}/clients/web/protocol.d.ts)
  add_executable(print_types print_types.cpp)
  target_link_libraries(print_types PRIVATE inarow_protocol fmt::fmt nlohmann_json::nlohmann_json)
  set_target_properties(print_types PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  add_custom_target(types COMMAND print_types > ${types_file})
  add_test(NAME browser_types_are_current COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:print_types> ${types_file})
endif()
