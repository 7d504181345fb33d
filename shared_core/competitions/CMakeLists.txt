match3_library(competitions
    SOURCES placing.cpp schedule.cpp terms.cpp
    PUBLIC match3::rules
    PRIVATE match3::proto ${MATCH3_CCTZ})
