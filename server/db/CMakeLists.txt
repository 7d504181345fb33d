match3_library(db
    SOURCES copy.cpp database.cpp migrations.cpp postgres_connection.cpp postgres_database.cpp postgres_text.cpp
            sqlite_database.cpp sqlite_files.cpp
    PUBLIC match3::replay
    PRIVATE match3::log Boost::headers PkgConfig::postgres SQLite::SQLite3)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
match3_embed(match3_db migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations *.sql ${migrations})
