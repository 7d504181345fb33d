# Apart, so that `match3 level check` knows the themes that a server does.
match3_library(theme_files SOURCES site/theme_files.cpp PUBLIC match3::level_file PRIVATE Boost::json)
file(GLOB themes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/mobile_client/shared_web/themes/*.json)
match3_embed(match3_theme_files built_in_theme_files ${PROJECT_SOURCE_DIR}/mobile_client/shared_web/themes *.json ${themes})

match3_library(api
    SOURCES admin/actions.cpp admin/evidence.cpp admin/feed.cpp admin/games.cpp admin/leaderboards.cpp admin/metrics.cpp
            admin/players.cpp admin/replays.cpp admin/search.cpp admin/server.cpp call.cpp display_name.cpp gzip.cpp
            leaderboard_pages.cpp level_reloader.cpp parameters.cpp player/accounts.cpp player/cookie.cpp
            player/games.cpp player/leaderboards.cpp player/levels.cpp player/server.cpp player/shares.cpp responses.cpp
            route_table.cpp router.cpp routes.cpp site/range.cpp site/site.cpp site/themes.cpp site/types.cpp
            subjects.cpp
    PUBLIC match3::anticheat match3::log match3::net match3::node match3::theme_files
    PRIVATE PkgConfig::prometheus PkgConfig::utf8proc Boost::json Boost::url ZLIB::ZLIB)

match3_program(match3-openapi SOURCES openapi.cpp LINK match3::api Boost::json)
