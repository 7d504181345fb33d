# Apart, so that its benchmark needs no database.
match3_library(pairing SOURCES pairing.cpp PUBLIC match3::domain)

match3_library(lobby
    SOURCES account_changes.cpp matchmaker.cpp orders.cpp queues.cpp rooms.cpp sign_in.cpp start_limiter.cpp starts.cpp
            challenge_starts.cpp
    PUBLIC match3::pairing match3::play
    PRIVATE match3::log)
