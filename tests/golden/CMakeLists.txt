match3_library(golden SOURCES digest.cpp golden.cpp player.cpp PUBLIC match3::replay)
file(GLOB games CONFIGURE_DEPENDS games/*)
match3_embed(match3_golden golden_files ${CMAKE_CURRENT_SOURCE_DIR}/games * ${games})

match3_test(golden_tests SOURCES golden_test.cpp mechanics_shown.cpp LINK match3::golden match3::reference)

add_test(NAME GoldenGames.KeepTheirHashesInWebAssembly
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/golden.sh wasm -O1 ${CMAKE_CURRENT_BINARY_DIR}/wasm)
# Its first run compiles the rules.
set_tests_properties(GoldenGames.KeepTheirHashesInWebAssembly PROPERTIES TIMEOUT 1200)

find_program(MATCH3_NODE NAMES node nodejs REQUIRED)
add_test(NAME GoldenGames.FollowTheFormatsPage COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/format.test.js)

add_executable(record_golden_games mechanics_shown.cpp record.cpp)
match3_set_options(record_golden_games)
target_link_libraries(record_golden_games PRIVATE match3::golden match3::level_file)
