match3_library(storage
    SOURCES evidence_store.cpp log_row.cpp migrations.cpp sqlite_database.cpp sqlite_files.cpp
            store_feed.cpp store_games.cpp store_log.cpp store_players.cpp store_reports.cpp store_upkeep.cpp
            leaderboard.cpp ratings.cpp replay_export.cpp score_counts.cpp
            store_accounts.cpp store_daily.cpp store_leaderboards.cpp store_results.cpp
            store_actions.cpp store_voids.cpp
    PUBLIC match3::replay match3::log
    PRIVATE SQLite::SQLite3 ZLIB::ZLIB)
