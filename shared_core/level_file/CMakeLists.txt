match3_library(level_file
    SOURCES blocks.cpp board_text.cpp goal_checks.cpp goal_text.cpp level_file.cpp level_set.cpp look_text.cpp marks.cpp
            move_limit.cpp problems.cpp profile_text.cpp spawn_text.cpp stock_of_blocks.cpp stock_of_marks.cpp terrain.cpp use_checks.cpp
    PUBLIC match3::rules match3::toml_file)
# For the editor and for importing.
target_sources(match3_level_file PRIVATE sheet.cpp symbols.cpp)

# So that the tools can name them without a path.
file(GLOB_RECURSE levels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/game/levels/*.toml)
match3_embed(match3_level_file built_in_level_files ${PROJECT_SOURCE_DIR}/game/levels *.toml ${levels})
match3_embed(match3_level_file built_in_block_files ${CMAKE_CURRENT_SOURCE_DIR} blocks.toml blocks.toml)
