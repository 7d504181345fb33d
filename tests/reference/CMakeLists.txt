match3_library(reference
    SOURCES acceptance.cpp arrangements.cpp chute_falling.cpp clearing.cpp comparison.cpp draws.cpp falling.cpp field.cpp hits.cpp
            inputs.cpp levels.cpp paths.cpp plain_game.cpp plain_table.cpp rich_levels.cpp specials.cpp story.cpp strain.cpp
            supply.cpp targets.cpp unwinnable.cpp
    PUBLIC match3::rules
    PRIVATE match3::bots match3::level_file PkgConfig::sodium)
match3_test(reference_tests SOURCES goal_check_test.cpp reference_test.cpp LINK match3::level_file match3::reference)
