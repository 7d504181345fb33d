match3_library(audit
    SOURCES audit.cpp game_checks.cpp player_checks.cpp social_checks.cpp counted_checks.cpp competition_checks.cpp
            placing_checks.cpp reward_checks.cpp stake_checks.cpp wallet_checks.cpp
    PUBLIC match3::store
    PRIVATE match3::log match3::messages)
