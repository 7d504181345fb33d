match3_library(player
    SOURCES player.cpp remote.cpp
    PUBLIC match3::client
    PRIVATE match3::proto match3::replay Boost::headers PkgConfig::sodium Threads::Threads)
