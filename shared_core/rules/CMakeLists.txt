match3_library(rules
    SOURCES aftermath.cpp aim.cpp arrange.cpp board.cpp boosts.cpp chute_fall.cpp chutes.cpp clearing.cpp combinations.cpp
            finale.cpp firing.cpp game.cpp generators.cpp
            gravity.cpp instructions.cpp legal_swaps.cpp level.cpp level_checks.cpp making.cpp matches.cpp names.cpp
            profile_checks.cpp random.cpp refill.cpp resolver.cpp scoring.cpp table.cpp targets.cpp
            terms.cpp terrain_checks.cpp tokens.cpp versions.cpp
    PUBLIC match3::model)
# Packing the words of a set into vectors, and out again, costs more than it saves.
target_compile_options(match3_rules PRIVATE -fno-tree-slp-vectorize)
# As one translation unit, so that `with_best_lanes` can inline the board's small functions into the steps of a wave.
set_target_properties(match3_rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
