find_package(Iconv REQUIRED)

inarow_library(inarow_records
  SOURCES draft.cpp plain.cpp psq.cpp read.cpp record.cpp saved_text.cpp sgf.cpp
  PUBLIC inarow_protocol
  PRIVATE fmt::fmt Iconv::Iconv)
