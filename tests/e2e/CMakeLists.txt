match3_test(e2e_tests
    SOURCES levels_test.cpp server_test.cpp start_test.cpp tool_test.cpp
            limits_test.cpp outage_test.cpp replay_tools_test.cpp
            backup_test.cpp running_test.cpp studio_test.cpp
            contest_test.cpp
            http_test.cpp protocol_page_test.cpp trust_test.cpp
    LINK match3::log match3::replay match3::store match3::test_support)
target_compile_definitions(e2e_tests PRIVATE
    MATCH3_SOURCE="${PROJECT_SOURCE_DIR}" MATCH3_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
add_dependencies(e2e_tests match3 match3-server)
