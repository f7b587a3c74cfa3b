find_package(Iconv REQUIRED)

inarow_library(inarow_records COLD
  SOURCES draft.cpp plain.cpp playok.cpp psq.cpp read.cpp record.cpp result.cpp saved_text.cpp sgf.cpp
  PUBLIC inarow_protocol
  PRIVATE fmt::fmt Iconv::Iconv)
