match3_library(node_fixtures SOURCES contest_fixture.cpp node_fixture.cpp
    PUBLIC match3::simulated_machine match3::proto GTest::gmock)
target_compile_options(match3_node_fixtures PRIVATE -O0)

match3_test(server_tests
    SOURCES access_test.cpp frames_test.cpp net_test.cpp network_test.cpp input_batcher_test.cpp stall_test.cpp
            api_test.cpp clock_test.cpp play_test.cpp recovery_test.cpp session_test.cpp
            actions_test.cpp backend_test.cpp examiner_test.cpp feed_test.cpp lost_history_test.cpp waiting_events_test.cpp operations_test.cpp
            duel_test.cpp lag_test.cpp mechanics_test.cpp matchmaker_test.cpp race_test.cpp watch_test.cpp
            audit_test.cpp moderation_test.cpp replays_test.cpp roles_test.cpp staff_test.cpp webhook_test.cpp
            account_test.cpp backlog_test.cpp campaign_test.cpp level_leaderboards_test.cpp ranking_test.cpp results_test.cpp
            guests_test.cpp orders_test.cpp requests_test.cpp rooms_test.cpp routes_test.cpp share_test.cpp handlers_test.cpp
            experiments_test.cpp league_and_season_test.cpp tournament_test.cpp wallet_help_test.cpp wallet_test.cpp
            cluster_fixture.cpp cluster_test.cpp failover_test.cpp link_cipher_test.cpp postgres_text_test.cpp
            challenges_test.cpp friends_test.cpp inbox_test.cpp stats_recount_test.cpp stats_test.cpp
            interleaver_test.cpp lanes_test.cpp postgres_url_test.cpp
    LINK match3::audit match3::examiner match3::node_fixtures match3::net match3::stats PkgConfig::postgres)

# The same tests, on the other driver. In parts, so that each stays well within the time that a test may take.
foreach(part RANGE 2)
    add_test(NAME Postgres.ServerTests${part}
        COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/real_postgres.py $<TARGET_FILE:server_tests> --gtest_brief=1)
    set_tests_properties(Postgres.ServerTests${part} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=3;GTEST_SHARD_INDEX=${part}")
endforeach()

set_source_files_properties(routes_test.cpp PROPERTIES COMPILE_DEFINITIONS MATCH3_DOCS="${PROJECT_SOURCE_DIR}/docs")

add_test(NAME Routes.TheOpenApiFileIsCurrent
    COMMAND bash -o pipefail -c "$<TARGET_FILE:match3-openapi> | jq . | diff - ${PROJECT_SOURCE_DIR}/docs/openapi.json")
