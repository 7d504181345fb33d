match3_library(game_folder
    SOURCES client_version.cpp game_files.cpp game_folder.cpp game_toml.cpp json_text.cpp media.cpp page_messages.cpp
            svg.cpp themes.cpp translation_checks.cpp translations.cpp word_lists.cpp
            economy_toml.cpp section.cpp social_toml.cpp arm_economies.cpp experiments.cpp experiments_toml.cpp
            competitions_toml.cpp schedule_toml.cpp
    PUBLIC match3::level_file match3::names
    PRIVATE match3::replay Boost::json EXPAT::EXPAT match3::competitions)

file(GLOB_RECURSE game CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/game/*)
match3_embed(match3_game_folder embedded_game_files ${PROJECT_SOURCE_DIR}/game * ${game})

# What the page has under every game: its base theme and its messages.
set(page ${PROJECT_SOURCE_DIR}/mobile_client/shared_web)
file(GLOB messages CONFIGURE_DEPENDS ${page}/languages/*.json)
match3_embed(match3_game_folder page_message_files ${page}/languages *.json ${messages})
match3_embed(match3_game_folder plural_rule_files ${page} plurals.json ${page}/plurals.json)
match3_embed(match3_game_folder base_theme_files ${page}/themes dusk.json ${page}/themes/dusk.json)
