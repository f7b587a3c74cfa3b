# `cpack` in a build folder makes one .deb of every program, which depends on the libraries that they link.
install(FILES README.md TYPE DOC OPTIONAL COMPONENT docs)
install(DIRECTORY docs TYPE DOC OPTIONAL COMPONENT docs)
install(DIRECTORY clients/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/clients OPTIONAL COMPONENT docs
        PATTERN __pycache__ EXCLUDE)
install(FILES docker/alerts.yaml docker/dashboard.json docker/nginx-tls.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker
        COMPONENT docs)
install(FILES packaging/inarow.service DESTINATION lib/systemd/system COMPONENT inarow-server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The inarow project")
set(CPACK_PACKAGE_DESCRIPTION
    "The WebSocket server with its browser client, a console client, a match runner,\na bridge that keeps a bot online, a load generator and a Gomocup engine.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/postinst ${PROJECT_SOURCE_DIR}/packaging/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/man_pages.cmake)
include(CPack)
