// The figures of all levels, a page at a time or as one table.

#include <fmt/core.h>

#include "server/api/admin/stats/figures.hpp"
#include "server/api/admin/stats/handlers.hpp"
#include "server/api/long_query.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/stats/csv.hpp"
#include "server/store/counting.hpp"

namespace match3::server::admin_api {
namespace {

constexpr std::ptrdiff_t max_levels_with_stats_per_page = 250;
// Of levels and versions together. Writing JSON is most of a page's time.
constexpr int max_stats_entries_per_page = 600;

struct LevelList {
    /// The campaign's, and then those that have left it.
    std::vector<std::string> ids;
    RecentStops stops;
    bool catching_up = false;
};

LevelList list_levels_with_stats(Database& db, const Catalog& catalog, std::int64_t utc_ms) {
    LevelList list;
    std::vector<std::string> played;
    together(db, {[&] { played = level_stats::levels(db); }, [&] { list.stops = recent_stops(db, utc_ms); },
                  [&] { list.catching_up = counting::progress(db).old_games != 0; }});
    for (const Catalog::Entry* entry : catalog.campaign()) list.ids.push_back(entry->id);
    for (std::string& id : played) {
        const Catalog::Entry* entry = catalog.find(id);
        if (entry == nullptr || !entry->place) list.ids.push_back(std::move(id));
    }
    return list;
}

std::vector<v1::LevelStats> figures_of_levels(Database& db, std::span<const std::string> ids, const RecentStops& stops,
                                              const Catalog& catalog) {
    return together_for(db, ids, [&](const std::string& id) {
        return level_figures(id, level_stats::of_level(db, id), stops, catalog);
    });
}

/// Each column's name, with its field for these figures.
std::vector<std::pair<std::string, std::string>> level_columns(const v1::LevelStats& level) {
    std::vector<std::pair<std::string, std::string>> columns;
    const auto add = [&](const std::string& name, const auto& value) {
        columns.emplace_back(name, fmt::format("{}", value));
    };
    const auto add_share = [&](const std::string& name, const v1::Share& share) {
        add(name, rate_field(share, share.rate()));
        add(name + "_low", rate_field(share, share.low()));
        add(name + "_high", rate_field(share, share.high()));
    };
    const auto add_average = [&](const std::string& name, bool given, const v1::Average& average) {
        add(name + "_mean", given ? fmt::format("{:.4f}", average.mean()) : "");
        add(name + "_median", given ? std::to_string(average.median()) : "");
    };
    add("level", level.level());
    add("version", level.version().empty() ? "all" : level.version());
    add("current", level.current());
    add("place", level.place() != 0 ? std::to_string(level.place()) : "");
    add("first_day", level.first_day());
    add("last_day", level.last_day());
    add("players", level.players());
    add("winners", level.winners());
    add("games", level.games());
    add("wins", level.wins());
    add("losses", level.losses());
    add("games_left", level.left());
    add("games_with_help", level.win_rate_with_help().total());
    add("wins_with_help", level.win_rate_with_help().count());
    add_share("win_rate", level.win_rate());
    add_share("win_rate_without_help", level.win_rate_without_help());
    add_share("win_rate_with_help", level.win_rate_with_help());
    add_average("tries_to_win", level.has_tries_to_win(), level.tries_to_win());
    add_average("goal_left", level.has_goal_left(), level.goal_left());
    add_share("near_loss_rate", level.near_losses());
    add_average("moves_left", level.has_moves_left(), level.moves_left());
    const google::protobuf::Descriptor& boosters = *v1::Boosters::descriptor();
    for (int i = 0; i < boosters.field_count(); ++i) {
        add(boosters.field(i)->name() + "_used",
            v1::Boosters::GetReflection()->GetUInt32(level.boosters(), boosters.field(i)));
    }
    add("continues_used", level.continues());
    add("never_came_back", level.never_came_back().count());
    add_share("never_came_back_rate", level.never_came_back());
    return columns;
}

std::string level_line(const v1::LevelStats& level, bool names) {
    std::vector<std::string> fields;
    for (auto& [name, field] : level_columns(level)) fields.push_back(std::move(names ? name : field));
    return stats::csv_line(fields);
}

}  // namespace

Answer list_level_stats(const Call& call) {
    const auto read = [catalog = call.services.node.catalog(), after = parameter(call.parameters, "after")](
                          Database& db, const Caller& caller) {
        const LevelList list = list_levels_with_stats(db, catalog, caller.utc_ms);
        auto next = after.empty() ? list.ids.begin() : std::ranges::find(list.ids, after);
        if (!after.empty()) {
            if (next == list.ids.end()) return failure(malformed("after must be the next of an earlier page"));
            ++next;
        }
        v1::ListLevelStatsResponse page;
        page.set_catching_up(list.catching_up);
        const std::span ids(next, next + std::min(max_levels_with_stats_per_page, list.ids.end() - next));
        int entries = 0;
        for (v1::LevelStats& level : figures_of_levels(db, ids, list.stops, catalog)) {
            if (entries >= max_stats_entries_per_page) break;
            ++next;
            entries += 1 + level.versions_size();
            if (level.place() != 0 || level.games() != 0) *page.add_levels() = std::move(level);
        }
        if (next != list.ids.end()) page.set_next(*std::prev(next));
        return json(page);
    };
    return long_query(call, read);
}

Answer level_stats_as_csv(const Call& call) {
    return long_query(call, [catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        const LevelList list = list_levels_with_stats(db, catalog, caller.utc_ms);
        std::string text = level_line({}, true);
        for (const v1::LevelStats& level : figures_of_levels(db, list.ids, list.stops, catalog)) {
            if (level.place() != 0 || level.games() != 0) text += level_line(level, false);
            for (const v1::LevelStats& version : level.versions()) text += level_line(version, false);
        }
        return csv_file("level-stats.csv", std::move(text));
    });
}

}  // namespace match3::server::admin_api
