match3_library(cluster
    SOURCES drain.cpp game_calls.cpp gateway.cpp lease_renewal.cpp peers.cpp remote_sessions.cpp
            inbox_bell.cpp presence.cpp
    PUBLIC match3::lobby
    PRIVATE match3::log)
