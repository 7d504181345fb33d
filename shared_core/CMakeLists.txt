add_subdirectory(model)
add_subdirectory(rules)
add_subdirectory(bots)
add_subdirectory(wire)

# These need more than the standard library.
if(MATCH3_BUILD_PROGRAMS)
    add_subdirectory(toml_file)
    add_subdirectory(level_file)
    add_subdirectory(names)
    add_subdirectory(replay)
    add_subdirectory(competitions)
    add_subdirectory(game_folder)
endif()
