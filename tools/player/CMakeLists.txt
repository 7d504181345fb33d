match3_library(player
    SOURCES player.cpp player_requests.cpp remote.cpp studio.cpp
    PUBLIC match3::client
    PRIVATE match3::proto match3::replay Boost::headers PkgConfig::sodium Threads::Threads)
