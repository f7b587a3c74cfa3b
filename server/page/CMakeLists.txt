find_program(ESBUILD esbuild REQUIRED)
find_program(GZIP gzip REQUIRED)
find_path(REACT_MODULES react-dom/package.json PATH_SUFFIXES share/nodejs lib/node_modules REQUIRED
          DOC "The folder that holds the packages react, react-dom and scheduler")

set(web ${PROJECT_SOURCE_DIR}/clients/web)
set(page_files ${CMAKE_CURRENT_BINARY_DIR}/embedded/page_files.hpp)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/*)
add_custom_command(
  OUTPUT ${page_files}
  COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} -DGZIP=${GZIP} -DNODE_PATH=${REACT_MODULES}
          -DOUT=${CMAKE_CURRENT_BINARY_DIR} -P ${web}/bundle.cmake
  DEPENDS ${web_sources} ${web}/index.html ${web}/tsconfig.json ${web}/bundle.cmake
  COMMENT "Bundling the browser client"
  VERBATIM)

# A target of its own, so that a linter can have the header without building the server.
add_custom_target(page_files DEPENDS ${page_files})

inarow_library(inarow_page COLD SOURCES page.cpp PUBLIC inarow_platform)
add_dependencies(inarow_page page_files)
target_include_directories(inarow_page PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
