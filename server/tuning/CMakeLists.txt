match3_library(tuning
    SOURCES comparison.cpp move_limits.cpp
    PUBLIC match3::replay
    PRIVATE match3::bots match3::domain)
