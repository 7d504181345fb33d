set(viewer ${PROJECT_SOURCE_DIR}/mobile_client/viewer/core)
match3_test(later_rules_tests
    SOURCES later_rules_test.cpp server_test.cpp ../unit/replay/draft.cpp ${viewer}/frames.cpp ${viewer}/projector.cpp
    LINK match3::golden match3::level_file match3::node_fixtures match3::wire_writer)
