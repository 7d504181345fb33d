match3_test(later_rules_tests
    SOURCES later_rules_test.cpp server_test.cpp ../unit/replay/draft.cpp
    LINK match3::golden match3::level_file match3::node_fixtures match3::projector match3::wire_writer)
