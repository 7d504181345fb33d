# Also for "./dev bench feed".
match3_program(match3-feed-writers SOURCES feed_writers.cpp LINK match3::services Threads::Threads)

add_test(NAME Feed.ManyWritersOnPostgres
    COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/real_postgres.py $<TARGET_FILE:match3-feed-writers> mixed 8 3 2)
