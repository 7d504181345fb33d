#include "server/store/leaderboards.hpp"
#include "server/api/leaderboard_pages.hpp"
#include "server/api/player/handlers.hpp"
#include "server/messages/errors.hpp"
#include "server/services/level_leaderboards.hpp"

namespace match3::server::player_api {
namespace {

constexpr int max_named_listed = 20;

Response show_current(Database& db, const PlayerId& player, const Catalog& catalog, std::int64_t utc_ms) {
    v1::ListLeaderboardsResponse list;
    const auto add = [&](const Leaderboard& board) {
        write_leaderboard(db, leaderboards::find(db, board.id).value_or(board),
                          {Audience::player, player, catalog, utc_ms}, *list.add_leaderboards());
    };
    add(daily_leaderboard(utc_ms));
    add(weekly_leaderboard(utc_ms));
    add(all_time_leaderboard());
    for (const Mode mode : rated_modes()) add(rating_leaderboard(mode));
    int named = 0;
    for (const Leaderboard& board : leaderboards::of(db, player)) {
        if (board.kind == LeaderboardKind::named && ++named <= max_named_listed) add(board);
    }
    for (const Catalog::Entry* level : catalog.campaign())
        add(parse_leaderboard(stored_id(db, catalog, level_leaderboard(level->id))).value());
    return json(list);
}

}  // namespace

Answer list_leaderboards(const Call& call) {
    const auto show = [catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        return show_current(db, caller.account.id, catalog, caller.utc_ms);
    };
    return Answer::query(show).gzipped();
}

Answer get_leaderboard(const Call& call) {
    const auto page = read_page_request(call.parameters);
    if (!page) return page.error();
    if (!page->around.empty() && page->around != "me") return malformed("around must be \"me\"");
    const auto show = [id = std::string(call.name), page = *page, catalog = call.services.node.catalog()](
                          Database& db, const Caller& caller) {
        return show_leaderboard(db, id, page, {Audience::player, caller.account.id, catalog, caller.utc_ms});
    };
    return Answer::query(show).gzipped();
}

}  // namespace match3::server::player_api
