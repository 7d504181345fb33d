// All that is known of one version of one level.

#include "server/api/admin/stats/figures.hpp"
#include "server/api/admin/stats/handlers.hpp"
#include "server/db/together.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/stats/details.hpp"
#include "server/stats/levels.hpp"

namespace match3::server::admin_api {
namespace {

constexpr int games_searched_for_samples = 500;
constexpr int samples_per_outcome = 5;

/// The current one, or else the one that was played last. Empty if there is none.
std::string usual_version(const v1::LevelStats& level) {
    const auto chosen =
        std::max_element(level.versions().rbegin(), level.versions().rend(), [](const auto& a, const auto& b) {
            return std::pair(a.current(), a.last_day()) < std::pair(b.current(), b.last_day());
        });
    return chosen != level.versions().rend() ? chosen->version() : "";
}

void write_lists(const stats::Sums& sums, v1::GetLevelStatsResponse& out) {
    const auto write = [&](stats::Figure figure, auto& list) {
        for (const std::int64_t count : sums.list(figure)) list.Add(static_cast<std::uint32_t>(count));
    };
    write(stats::Figure::tries_to_win, *out.mutable_tries_to_win());
    write(stats::Figure::moves_left, *out.mutable_moves_left());
    write(stats::Figure::moves_to_win, *out.mutable_moves_to_win());
    write(stats::Figure::goal_left, *out.mutable_goal_left());
}

void write_remains(const stats::Sums& sums, const Level& level, v1::GetLevelStatsResponse& out) {
    using stats::Figure;
    out.set_move_limit(level.spec().moves);
    const std::vector<stats::GoalPart> parts = stats::goal_parts(level, {}, {});
    for (std::size_t i = 0; i < parts.size(); ++i) {
        v1::GoalPartStats& part = *out.add_goal_parts();
        part.set_what(parts[i].what);
        part.set_losses(static_cast<std::uint32_t>(sums.at(Figure::part_missed, i)));
        if (part.losses() != 0) part.set_mean_left(static_cast<double>(sums.at(Figure::part_left, i)) / part.losses());
    }
    const Board board(level, level.spec().board);
    out.set_width(static_cast<std::uint32_t>(board.width()));
    for (int y = 0; y < board.height(); ++y) {
        for (int x = 0; x < board.width(); ++x) {
            v1::CellStats& cell = *out.add_cells();
            cell.set_hole(board.holes().has({x, y}));
            cell.set_goal(static_cast<std::uint32_t>(sums.at(Figure::goal_cells, stats::cell_index({x, y}))));
            cell.set_obstacle(static_cast<std::uint32_t>(sums.at(Figure::obstacle_cells, stats::cell_index({x, y}))));
        }
    }
}

void write_samples(const std::vector<std::pair<GameId, CountedGame>>& games, v1::GetLevelStatsResponse& out) {
    std::map<GameOutcome, int> taken;
    for (const auto& [id, game] : games) {
        // It has no replay yet.
        if (game.details.empty() || ++taken[game.outcome] > samples_per_outcome) continue;
        const stats::Details details = stats::Details::decode(game.details);
        v1::SampleGame& sample = *out.add_samples();
        sample.set_game_id(to_hex(id));
        sample.set_outcome(static_cast<v1::GameOutcome>(game.outcome));
        sample.set_helped(game.helped);
        sample.set_day(day_name(game.day * day_ms));
        sample.set_moves(details.moves);
        if (game.outcome == GameOutcome::won) sample.set_moves_left(details.moves_left.value_or(0));
        sample.set_goal_left(details.goal_left);
    }
}

Response show_level_stats(Database& db, LevelVersion on, const Catalog& catalog, std::int64_t utc_ms) {
    std::vector<level_stats::Stored> rows;
    RecentStops stops;
    together(db, {[&] { rows = level_stats::of_level(db, on.level); }, [&] { stops = recent_stops(db, utc_ms); }});
    v1::GetLevelStatsResponse shown;
    const v1::LevelStats& level = *shown.mutable_level() = level_figures(on.level, rows, stops, catalog);
    if (level.place() == 0 && level.games() == 0) return failure(no_such("level in the campaign, or played in it"));
    if (on.version.empty()) on.version = usual_version(level);
    if (on.version.empty()) return json(shown);
    if (std::ranges::count(level.versions(), on.version, &v1::LevelStats::version) == 0) {
        return failure(v1::ERROR_CODE_NOT_FOUND, "no game has been counted on such a version of the level");
    }
    shown.set_version(on.version);
    const auto write_sums = [&] {
        const auto counted = stats::find_level(db, on);
        if (counted) write_lists(counted->sums, shown);
        if (counted && counted->level) write_remains(counted->sums, *counted->level, shown);
    };
    together(
        db, {write_sums, [&] { write_samples(level_stats::latest_games(db, on, games_searched_for_samples), shown); }});
    return json(shown);
}

}  // namespace

Answer get_level_stats(const Call& call) {
    const LevelVersion on{std::string(call.name), parameter(call.parameters, "version")};
    if (!is_plain_text(on.level)) return no_such("level");
    return Answer::query([on, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        return show_level_stats(db, on, catalog, caller.utc_ms);
    });
}

}  // namespace match3::server::admin_api
