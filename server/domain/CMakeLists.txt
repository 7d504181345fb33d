match3_library(domain
    SOURCES leaderboard.cpp modes.cpp no_shows.cpp ratings.cpp results.cpp staff.cpp tallies.cpp bought_help.cpp wallet.cpp
    PUBLIC match3::replay match3::competitions)
