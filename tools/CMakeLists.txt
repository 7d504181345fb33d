add_subdirectory(evaluation)
add_subdirectory(import)
add_subdirectory(player)
add_subdirectory(rating)

match3_program(match3
    SOURCES bench_core.cpp bench_pairing.cpp bot.cpp level_check.cpp level_play.cpp level_rate.cpp load.cpp main.cpp
            surroundings.cpp migrate.cpp own_server.cpp report.cpp trace.cpp
    LINK match3::bots match3::level_file match3::pairing match3::player match3::rating match3::replay Boost::json CLI11::CLI11 fmt::fmt Threads::Threads)

target_sources(match3 PRIVATE admin/admin_replays.cpp replays/audit.cpp replays/bench_verify.cpp replays/findings.cpp
                              replays/server_keys.cpp replays/show.cpp replays/story.cpp replays/verify.cpp)
target_link_libraries(match3 PRIVATE match3::audit match3::fetch Boost::url PkgConfig::sodium)
target_sources(match3 PRIVATE check_names.cpp game_check.cpp game_new.cpp game_translate.cpp level_settings.cpp)
file(GLOB_RECURSE starter CONFIGURE_DEPENDS starter_game/*)
match3_embed(match3 starter_game_files ${CMAKE_CURRENT_SOURCE_DIR}/starter_game * ${starter})
target_link_libraries(match3 PRIVATE match3::game_folder)
target_sources(match3 PRIVATE level_edit.cpp level_import.cpp workspace.cpp)
target_link_libraries(match3 PRIVATE match3::editor_site match3::import match3::log match3::net)
target_sources(match3 PRIVATE detection.cpp)
target_link_libraries(match3 PRIVATE match3::evaluation)

target_sources(match3 PRIVATE admin/admin.cpp admin/admin_client.cpp admin/admin_staff.cpp admin/admin_text.cpp)
target_link_libraries(match3 PRIVATE match3::proto)
target_sources(match3 PRIVATE admin/admin_versions.cpp export_web.cpp output_folder.cpp)
target_link_libraries(match3 PRIVATE match3::game_site)
