match3_library(anticheat
    SOURCES evidence.cpp examination.cpp finding.cpp pace.cpp sentences.cpp
    PUBLIC match3::replay
    PRIVATE match3::bots match3::domain fmt::fmt)
