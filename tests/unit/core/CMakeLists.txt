match3_library(drawn_game SOURCES drawn_game.cpp PUBLIC match3::level_file)
match3_test(core_tests
    SOURCES blockers_test.cpp boosters_test.cpp diff_test.cpp game_test.cpp goals_test.cpp level_check_test.cpp level_file_test.cpp
            level_goals_test.cpp level_reach_test.cpp mechanics_test.cpp mechanics_file_test.cpp
            modes_test.cpp paths_test.cpp
            move_test.cpp random_test.cpp rating_test.cpp sliding_test.cpp specials_test.cpp
    LINK match3::bots match3::drawn_game match3::rating match3::reference)
set_property(SOURCE level_file_test.cpp PROPERTY COMPILE_DEFINITIONS MATCH3_DOCS="${PROJECT_SOURCE_DIR}/docs")
