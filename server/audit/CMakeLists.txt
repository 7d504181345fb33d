match3_library(audit SOURCES audit.cpp game_checks.cpp player_checks.cpp PUBLIC match3::store PRIVATE match3::log)
target_sources(match3_audit PRIVATE social_checks.cpp)
target_sources(match3_audit PRIVATE counted_checks.cpp)
target_sources(match3_audit PRIVATE competition_checks.cpp placing_checks.cpp)
