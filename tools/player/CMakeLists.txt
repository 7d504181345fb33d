match3_library(player
    SOURCES player.cpp remote.cpp studio.cpp swap_finder.cpp
    PUBLIC match3::client match3::rules
    PRIVATE match3::net match3::proto match3::replay Boost::headers PkgConfig::sodium Threads::Threads)
