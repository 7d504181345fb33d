match3_library(rules
    SOURCES aftermath.cpp aim.cpp arrange.cpp board.cpp boosts.cpp chutes.cpp clearing.cpp combinations.cpp firing.cpp game.cpp
            gravity.cpp instructions.cpp legal_swaps.cpp level.cpp level_checks.cpp making.cpp matches.cpp names.cpp
            profile_checks.cpp random.cpp refill.cpp resolver.cpp scoring.cpp sliding.cpp table.cpp terms.cpp
    PUBLIC match3::model)
# Packing the words of a set into vectors, and out again, costs more than it saves.
target_compile_options(match3_rules PRIVATE -fno-tree-slp-vectorize)
