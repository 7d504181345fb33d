match3_library(db
    SOURCES copy.cpp database.cpp interleaver.cpp migrations.cpp postgres_database.cpp postgres_pipeline.cpp
            postgres_route.cpp postgres_server.cpp postgres_session.cpp postgres_text.cpp postgres_url.cpp
            sqlite_database.cpp sqlite_files.cpp
    PUBLIC match3::replay
    PRIVATE match3::log Boost::context OpenSSL::Crypto PkgConfig::postgres SQLite::SQLite3)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
match3_embed(match3_db migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations *.sql ${migrations})
