include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

inarow_library(inarow_page SOURCES page.cpp PUBLIC inarow_platform)
set(web ${PROJECT_SOURCE_DIR}/clients/web)
file(GLOB web_files CONFIGURE_DEPENDS ${web}/*.html ${web}/*.js ${web}/*.css ${web}/*.svg)
inarow_embed(inarow_page NAME web_files BASE ${web} FILES ${web_files})
