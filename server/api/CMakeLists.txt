# Apart, so that `match3 level check` knows the themes that a server does.
match3_library(theme_files SOURCES theme_files.cpp PUBLIC match3::level_file PRIVATE Boost::json)
file(GLOB themes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/mobile_client/web/themes/*.json)
match3_embed(match3_theme_files built_in_theme_files ${PROJECT_SOURCE_DIR}/mobile_client/web/themes *.json ${themes})

match3_library(api
    SOURCES admin_routes.cpp answers.cpp metrics.cpp public_routes.cpp router.cpp site.cpp site_gzip.cpp site_themes.cpp
            site_range.cpp site_types.cpp
            admin_actions.cpp admin_evidence.cpp admin_feed.cpp admin_games.cpp admin_nodes.cpp admin_players.cpp level_shelf.cpp parameters.cpp
            account_routes.cpp admin_leaderboards.cpp display_name.cpp history_routes.cpp leaderboard_routes.cpp
            admin_search.cpp cookie_routes.cpp game_command_routes.cpp live_routes.cpp mode_routes.cpp replay_routes.cpp share_routes.cpp
    PUBLIC match3::node match3::theme_files
    PRIVATE match3::anticheat match3::proto PkgConfig::prometheus PkgConfig::utf8proc Boost::json Boost::url ZLIB::ZLIB)
