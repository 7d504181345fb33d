match3_library(storage
    SOURCES copy.cpp evidence_store.cpp guests.cpp leaderboard.cpp log_row.cpp migrations.cpp ratings.cpp
            no_shows.cpp replay_export.cpp retention.cpp roster.cpp score_counts.cpp search.cpp
            postgres_connection.cpp postgres_database.cpp postgres_text.cpp sqlite_database.cpp sqlite_files.cpp
            store_accounts.cpp store_actions.cpp store_daily.cpp store_feed.cpp store_games.cpp store_leaderboards.cpp
            store_log.cpp store_players.cpp store_reports.cpp store_results.cpp store_schema.cpp store_upkeep.cpp
            store_voids.cpp
    PUBLIC match3::replay match3::log
    PRIVATE PkgConfig::postgres SQLite::SQLite3 ZLIB::ZLIB)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
match3_embed(match3_storage migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations *.sql ${migrations})
