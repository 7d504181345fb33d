match3_test(game_folder_tests
    SOURCES game_toml_test.cpp game_files_test.cpp names_test.cpp theme_check_test.cpp translations_test.cpp
            competitions_test.cpp experiments_test.cpp social_toml_test.cpp economy_test.cpp
    LINK match3::game_folder match3::competitions)
