#include <unordered_map>

#include "server/api/leaderboard_pages.hpp"
#include "server/api/long_query.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/player/level_pages.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/services/level_leaderboards.hpp"

namespace match3::server::player_api {
namespace {

constexpr int max_named_listed = 20;
// Other reads may have to wait for a list of up to this many.
constexpr std::size_t max_levels_in_short_list = 200;

Response show_current(Database& db, const LeaderboardReader& reader, const LevelPage& page) {
    std::vector<Leaderboard> of_modes{daily_leaderboard(reader.utc_ms), weekly_leaderboard(reader.utc_ms),
                                      all_time_leaderboard()};
    for (const Mode mode : rated_modes()) of_modes.push_back(rating_leaderboard(mode));
    const PlayerId player = reader.player.value().id;
    v1::ListLeaderboardsResponse list;
    std::vector<Heading> named;
    std::vector<Heading> of_levels;
    const auto add = [&](const Leaderboard& board) { write_leaderboard(db, board, reader, *list.add_leaderboards()); };
    together(db, {[&] { together_for(db, of_modes, add); },
                  [&] { named = headings::latest_named(db, player, max_named_listed); },
                  [&] { of_levels = headings::of_levels(db, player); }});
    for (const Heading& heading : named) write_heading(db, heading, reader, *list.add_leaderboards());

    std::unordered_map<std::string_view, const Heading*> by_id;
    for (const Heading& heading : of_levels) by_id.emplace(heading.board.id, &heading);
    const Catalog::List& levels = reader.catalog.campaign();
    const std::size_t start = page.start.value_or(0);
    for (std::size_t place = start; place < std::min(levels.size(), start + page.count); ++place) {
        const Catalog::Entry* level = levels[place];
        const auto first = by_id.find(level_leaderboard(level->id).id);
        const Heading empty{present_leaderboard(*level, first != by_id.end() ? first->second->board.version : "")};
        const auto stored = by_id.find(empty.board.id);
        write_heading(db, stored != by_id.end() ? *stored->second : empty, reader, *list.add_leaderboards());
    }
    return json(list);
}

}  // namespace

Answer list_leaderboards(const Call& call) {
    const auto asked = read_level_page(call.parameters);
    if (!asked) return asked.error();
    const Catalog& catalog = call.services.node.catalog();
    LevelPage page = *asked;
    if (!page.start && !call.parameters.contains("limit")) page.count = catalog.campaign().size();
    const auto show = [catalog, page](Database& db, const Caller& caller) {
        return show_current(
            db, {Audience::player, caller.account, catalog.for_player(caller.account.id), caller.utc_ms, page.language},
            page);
    };
    return catalog.campaign().size() > max_levels_in_short_list ? long_query(call, show)
                                                                : Answer::query(show).gzipped();
}

Answer get_leaderboard(const Call& call) {
    const auto page = read_page_request(call.parameters);
    if (!page) return page.error();
    if (!page->around.empty() && page->around != "me") return malformed("around must be \"me\"");
    const auto show = [id = std::string(call.name), page = *page, catalog = call.services.node.catalog(),
                       language = parameter(call.parameters, "language")](Database& db, const Caller& caller) {
        return show_leaderboard(
            db, id, page,
            {Audience::player, caller.account, catalog.for_player(caller.account.id), caller.utc_ms, language});
    };
    return Answer::query(show).gzipped();
}

}  // namespace match3::server::player_api
