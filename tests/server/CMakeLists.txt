# Every source here is part of the one program, and of its one translation unit.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
inarow_test(server_test SOURCES ${sources} LINK inarow_application)
target_compile_options(server_test PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# Ids choose a game's loop, so a run repeats only if they do: see simulation.cpp.
target_link_options(server_test PRIVATE LINKER:--wrap=RAND_bytes)
add_subdirectory(tournaments)
