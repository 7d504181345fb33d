match3_library(storage
    SOURCES migrations.cpp sqlite_database.cpp store_games.cpp store_log.cpp store_players.cpp
    PUBLIC match3::replay
    PRIVATE SQLite::SQLite3 spdlog::spdlog)
