match3_library(audit SOURCES audit.cpp game_checks.cpp player_checks.cpp PUBLIC match3::store PRIVATE match3::log)
