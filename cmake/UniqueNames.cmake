# The program `unique_names` includes every header and links every library of the product, so it does not build if
# any name is defined twice, even by two parts that share no program.
get_property(libraries GLOBAL PROPERTY INAROW_LIBRARIES)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS engine/*.hpp protocol/*.hpp records/*.hpp server/*.hpp clients/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT unique_names.cpp CONTENT "${includes}int main() {}\n")

add_executable(unique_names EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/unique_names.cpp)
set_target_properties(unique_names PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
target_link_libraries(unique_names PRIVATE ${libraries})
foreach(library IN LISTS libraries)
  target_sources(unique_names PRIVATE $<TARGET_OBJECTS:${library}>)
  target_include_directories(unique_names SYSTEM PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
endforeach()
