match3_library(evaluation
    SOURCES career.cpp groups.cpp habits.cpp
    PUBLIC match3::anticheat match3::level_file
    PRIVATE match3::bots)
