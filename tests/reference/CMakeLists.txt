match3_library(reference
    SOURCES acceptance.cpp arrangements.cpp comparison.cpp draws.cpp falling.cpp field.cpp hits.cpp inputs.cpp levels.cpp
            plain_game.cpp plain_table.cpp specials.cpp story.cpp strain.cpp unwinnable.cpp
    PUBLIC match3::rules
    PRIVATE match3::level_file PkgConfig::sodium)
match3_test(reference_tests SOURCES goal_check_test.cpp reference_test.cpp LINK match3::level_file match3::reference)
