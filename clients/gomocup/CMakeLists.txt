inarow_library(inarow_gomocup SOURCES brain.cpp settings.cpp stones.cpp words.cpp PUBLIC inarow_bots)

inarow_program(pbrain-inarow SOURCES main.cpp LINK inarow_gomocup)
