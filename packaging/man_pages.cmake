# CPack runs this on the files that it is about to pack. Each program's --help becomes its manual page.
find_program(HELP2MAN help2man REQUIRED)
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(pages ${prefix}/share/man/man1)
file(MAKE_DIRECTORY ${pages})
file(GLOB programs RELATIVE ${prefix}/bin ${prefix}/bin/*)

foreach(program IN LISTS programs)
  execute_process(COMMAND ${prefix}/bin/${program} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^.\n]+" first_sentence "${help}")
  execute_process(
    COMMAND ${HELP2MAN} --no-info --source=inarow --version-string=${CPACK_PACKAGE_VERSION} "--name=${first_sentence}"
            ${prefix}/bin/${program}
    COMMAND gzip -9 --no-name
    OUTPUT_FILE ${pages}/${program}.1.gz
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()
