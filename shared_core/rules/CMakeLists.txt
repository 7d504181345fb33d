match3_library(rules
    SOURCES arrange.cpp board.cpp combinations.cpp firing.cpp game.cpp gravity.cpp legal_swaps.cpp level.cpp
            level_checks.cpp making.cpp matches.cpp random.cpp resolver.cpp table.cpp
    PUBLIC match3::model)
