match3_library(api
    SOURCES admin/actions.cpp admin/evidence.cpp admin/feed.cpp admin/games.cpp admin/leaderboards.cpp admin/metrics.cpp
            admin/players.cpp admin/replays.cpp admin/search.cpp admin/server.cpp call.cpp display_name.cpp gzip.cpp
            leaderboard_pages.cpp level_reloader.cpp parameters.cpp player/accounts.cpp player/cookie.cpp
            player/games.cpp player/leaderboards.cpp player/levels.cpp player/map.cpp
            player/server.cpp player/shares.cpp responses.cpp
            route_table.cpp router.cpp routes.cpp site/range.cpp site/site.cpp site/types.cpp
            subjects.cpp
    PUBLIC match3::anticheat match3::log match3::net match3::node
    PRIVATE PkgConfig::prometheus PkgConfig::utf8proc Boost::json Boost::url fmt::fmt ZLIB::ZLIB)

match3_program(match3-openapi SOURCES openapi.cpp LINK match3::api Boost::json)
