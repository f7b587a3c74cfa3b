# cmake -DESBUILD=PROGRAM -DGZIP=PROGRAM -DNODE_PATH=FOLDER -DOUT=FOLDER -P bundle.cmake
#
# Bundles the page into OUT/files, and writes those files, plain and compressed, into OUT/embedded/page_files.hpp.

set(source ${CMAKE_CURRENT_LIST_DIR})
set(files ${OUT}/files)
file(REMOVE_RECURSE ${files})

set(ENV{NODE_PATH} ${NODE_PATH})
function(bundle)
  execute_process(
    COMMAND ${ESBUILD} ${ARGN} --bundle --minify --target=es2022 --charset=utf8 --legal-comments=eof
            --define:process.env.NODE_ENV="production" --loader:.svg=file --log-level=warning
            --entry-names=[name]-[hash] --asset-names=[name]-[hash] --outdir=${files}/assets
    WORKING_DIRECTORY ${source}
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# This gives main.js, later.js, and chunk.js with what they share.
bundle(src/main.tsx --format=esm --splitting)
# The theme is set before the first paint, which a module would come too late for.
bundle(src/theme.ts)

# In index.html, @main.js@ stands for assets/main-HASH.js.
file(GLOB assets RELATIVE ${files} ${files}/assets/*)
foreach(asset IN LISTS assets)
  string(REGEX REPLACE "^assets/(.+)-[^-]+(\\.[a-z]+)$" "\\1\\2" name ${asset})
  set(${name} ${asset})
endforeach()
configure_file(${source}/index.html ${files}/index.html @ONLY)

function(string_view_of file result)
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

set(entries "")
foreach(name IN LISTS assets ITEMS index.html)
  execute_process(COMMAND ${GZIP} --best --no-name --keep ${files}/${name} COMMAND_ERROR_IS_FATAL ANY)
  string_view_of(${files}/${name} plain)
  string_view_of(${files}/${name}.gz gzipped)
  string(APPEND entries "    PageFile{\"${name}\", ${plain}, ${gzipped}},\n")
endforeach()

file(WRITE ${OUT}/embedded/page_files.hpp "// Written by clients/web/bundle.cmake.
#pragma once
#pragma GCC system_header

#include <array>
#include <string_view>

namespace inarow::embedded {

struct PageFile {
    std::string_view name, plain, gzipped;
};

inline constexpr std::array page_files{
${entries}};

}
")
