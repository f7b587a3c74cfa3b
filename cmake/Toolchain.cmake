set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Parsing library headers is most of the compile time, so each target is one translation unit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_UNITY_BUILD)
  # On units so large, GCC would spend a tenth of its time collecting its own garbage.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
endif()

# Designated initializers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(INAROW_WERROR)
  add_compile_options(-Werror)
endif()

if(INAROW_SANITIZE)
  # The vptr check opens a pipe, so it reports falsely when a test uses up the file descriptors.
  add_compile_options(-fsanitize=${INAROW_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${INAROW_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Asio's fences are beyond ThreadSanitizer, and instrumented code draws false uninitialized warnings.
    add_compile_options(-Wno-tsan -Wno-maybe-uninitialized)
  endif()
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
