match3_library(reference
    SOURCES arrangements.cpp comparison.cpp draws.cpp field.cpp hits.cpp levels.cpp plain_game.cpp specials.cpp
    PUBLIC match3::rules
    PRIVATE PkgConfig::sodium)
match3_test(reference_tests SOURCES reference_test.cpp LINK match3::reference)
