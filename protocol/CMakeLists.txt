include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(nlohmann_json 3.11 REQUIRED)

inarow_library(inarow_protocol
  SOURCES decode_message.cpp decode_request.cpp encode_message.cpp encode_request.cpp fields.cpp ids.cpp
          json_reader.cpp json_writer.cpp schema.cpp text.cpp words.cpp
  PUBLIC inarow_engine
  PRIVATE nlohmann_json::nlohmann_json)
inarow_embed(inarow_protocol NAME schema_files FILES schema.json)
