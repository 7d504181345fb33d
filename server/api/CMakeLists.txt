# Apart, so that `match3 export-web` makes the site that a server does.
match3_library(game_site
    SOURCES site/built_in_page.cpp site/game_messages.cpp site/game_site.cpp site/page_head.cpp site/types.cpp
    PUBLIC match3::messages
    PRIVATE Boost::json Boost::url)
match3_embed(match3_game_site built_in_web_files ${PROJECT_BINARY_DIR}/web * ${PROJECT_BINARY_DIR}/web.stamp)
add_dependencies(match3_game_site match3_web)

# Likewise for `match3 level edit`.
match3_library(editor_site SOURCES site/editor_site.cpp PUBLIC match3::game_site)
match3_embed(match3_editor_site built_in_editor_files ${PROJECT_BINARY_DIR}/editor * ${PROJECT_BINARY_DIR}/editor.stamp)
add_dependencies(match3_editor_site match3_editor)

match3_library(api
    SOURCES admin/actions.cpp admin/cursor_text.cpp admin/evidence.cpp admin/feed.cpp admin/games.cpp admin/leaderboards.cpp admin/metrics.cpp
            admin/players.cpp admin/replays.cpp admin/search.cpp admin/server.cpp call.cpp display_name.cpp gzip.cpp
            leaderboard_pages.cpp level_reloader.cpp parameters.cpp player/accounts.cpp player/cookie.cpp
            links.cpp player/codes.cpp player/devices.cpp player/sign_in.cpp
            player/games.cpp player/leaderboards.cpp player/levels.cpp player/map.cpp
            player/server.cpp player/shares.cpp responses.cpp
            route_table.cpp router.cpp routes.cpp site/range.cpp site/site.cpp
            subjects.cpp backlog_wait.cpp long_query.cpp
            admin_access.cpp change_log.cpp admin/staff/api_keys.cpp admin/staff/changes.cpp admin/staff/members.cpp
            admin/staff/passwords.cpp admin/staff/providers.cpp admin/staff/sessions.cpp
            admin/social.cpp player/challenges.cpp player/friends.cpp player/inbox.cpp player/pairs.cpp
            admin/tuning/estimates.cpp admin/tuning/experiments.cpp admin/tuning/report.cpp player_arms.cpp
            admin/wallets.cpp player/wallet.cpp wallet_views.cpp
            admin/keys.cpp webhook_messages.cpp
            admin/stats/days.cpp admin/stats/figures.cpp admin/stats/goals_left.cpp admin/stats/level.cpp admin/stats/levels.cpp
            admin/reports.cpp player/reports.cpp
            admin/parts.cpp admin/versions.cpp game_loader.cpp site/other_builds.cpp site/packing.cpp site/site_routes.cpp
            admin/competitions.cpp competition_views.cpp player/competitions.cpp
    PUBLIC match3::anticheat match3::log match3::net match3::node match3::oidc
    PRIVATE PkgConfig::brotli PkgConfig::prometheus PkgConfig::sodium PkgConfig::utf8proc Boost::json Boost::url fmt::fmt ZLIB::ZLIB
            match3::editor_site match3::stats match3::tuning)

match3_program(match3-openapi SOURCES openapi.cpp LINK match3::api Boost::json)
