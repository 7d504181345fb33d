add_subdirectory(evaluation)
add_subdirectory(import)
add_subdirectory(player)
add_subdirectory(rating)

match3_program(match3
    SOURCES admin/admin.cpp admin/admin_client.cpp admin/admin_replays.cpp admin/admin_staff.cpp admin/admin_text.cpp
            admin/admin_tuning.cpp level_like.cpp
            admin/admin_versions.cpp
            admin/social_text.cpp
            admin/admin_stats.cpp admin/export_games.cpp admin/game_rows.cpp
            admin/admin_competitions.cpp
            admin/admin_wallet.cpp
            replays/audit.cpp replays/bench_verify.cpp replays/findings.cpp replays/server_keys.cpp replays/show.cpp
            replays/story.cpp replays/verify.cpp
            check_names.cpp export_web.cpp game_check.cpp game_new.cpp game_translate.cpp
            level_check.cpp level_edit.cpp level_import.cpp level_play.cpp level_rate.cpp level_settings.cpp workspace.cpp
            bench_core.cpp bench_pairing.cpp bot.cpp detection.cpp load.cpp migrate.cpp trace.cpp
            main.cpp output_file.cpp output_folder.cpp own_server.cpp report.cpp surroundings.cpp
    LINK match3::audit match3::bots match3::editor_site match3::evaluation match3::fetch match3::game_folder match3::game_site
         match3::import match3::level_file match3::log match3::net match3::pairing match3::player match3::proto match3::rating
         match3::replay Boost::json Boost::url CLI11::CLI11 fmt::fmt PkgConfig::sodium Threads::Threads)
target_link_libraries(match3 PRIVATE match3::stats)

file(GLOB_RECURSE starter CONFIGURE_DEPENDS starter_game/*)
match3_embed(match3 starter_game_files ${CMAKE_CURRENT_SOURCE_DIR}/starter_game * ${starter})
