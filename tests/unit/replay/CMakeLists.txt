match3_test(replay_tests
    SOURCES draft.cpp forgery_test.cpp full_game_test.cpp mixed_levels.cpp mixed_levels_test.cpp replay_test.cpp
    LINK match3::replay match3::level_file match3::proto match3::reference match3::wire_writer)
