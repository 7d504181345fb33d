match3_test(replay_tests SOURCES replay_test.cpp LINK match3::replay match3::level_file match3::proto)
