match3_library(rules
    SOURCES aftermath.cpp aim.cpp arrange.cpp board.cpp boosts.cpp clearing.cpp combinations.cpp firing.cpp game.cpp game_course.cpp
            gravity.cpp legal_swaps.cpp level.cpp level_checks.cpp making.cpp matches.cpp names.cpp profile_checks.cpp
            random.cpp refill.cpp resolver.cpp scoring.cpp sliding.cpp table.cpp terms.cpp
    PUBLIC match3::model)
