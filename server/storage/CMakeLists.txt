match3_library(storage
    SOURCES log_row.cpp migrations.cpp sqlite_database.cpp store_games.cpp store_log.cpp store_players.cpp
    PUBLIC match3::replay
    PRIVATE SQLite::SQLite3 spdlog::spdlog ZLIB::ZLIB)
