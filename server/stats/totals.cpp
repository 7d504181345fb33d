#include "server/stats/totals.hpp"

#include "server/stats/details.hpp"

namespace match3::server::stats {
namespace {

void add_cells(Sums& sums, Figure figure, CellSet cells, int sign) {
    for (int n = 0; n < cells.count(); ++n) sums.add(figure, cell_index(cells.nth(n)), sign);
}

/// The parts of the goal and the board differ between versions, so these are not added up over all.
void add_remains(Sums& sums, const Details& details, int sign) {
    for (std::size_t part = 0; part < details.parts.size(); ++part) {
        const std::int64_t left = details.parts[part].left;
        if (left != 0) sums.add(Figure::part_missed, part, sign);
        sums.add(Figure::part_left, part, sign * left);
    }
    add_cells(sums, Figure::goal_cells, details.goal_cells, sign);
    add_cells(sums, Figure::obstacle_cells, details.obstacle_cells, sign);
}

void add_details(Sums& sums, GameOutcome outcome, const Details& details, int sign) {
    sums.add(Figure::continues, 0, sign * std::int64_t{details.continues});
    if (details.rescued) sums.add(Figure::rescued, 0, sign);
    for (const Booster booster : all_boosters) {
        sums.add(Figure::boosters, static_cast<std::size_t>(booster), sign * std::int64_t{details.boosters[booster]});
    }
    if (outcome == GameOutcome::lost) sums.add(Figure::goal_left, details.goal_left, sign);
    if (outcome != GameOutcome::won) return;
    if (details.moves_left) sums.add(Figure::moves_left, *details.moves_left, sign);
    if (!details.helped()) sums.add(Figure::moves_to_win, details.moves, sign);
}

}  // namespace

void Totals::add(const CountedGame& game, int sign) {
    if (!game.counts) return;
    daily[{game.day, DailyFigure::games}] += sign;
    const Details details = Details::decode(game.details);
    for (const LevelVersion& on : levels_for(game.on)) {
        Sums& sums = levels[on];
        sums.add(game.helped ? Figure::helped : Figure::unhelped, static_cast<std::size_t>(game.outcome), sign);
        if (game.details.empty()) continue;
        add_details(sums, game.outcome, details, sign);
        if (game.outcome == GameOutcome::lost && !on.version.empty()) add_remains(sums, details, sign);
    }
}

void Totals::add(const Career& career, int sign) {
    for (const auto& [on, tries] : career.tries) {
        if (tries.games != 0) levels[on].add(Figure::players, 0, sign);
        if (tries.first_win == 0) continue;
        levels[on].add(Figure::tries, 0, sign * tries.to_first_win);
        levels[on].add(Figure::tries_to_win, static_cast<std::size_t>(tries.to_first_win), sign);
    }
    std::vector<DayNumber> played;
    for (const auto& [day, games] : career.days) {
        if (games == 0) continue;
        played.push_back(day);
        daily[{day, DailyFigure::players}] += sign;
    }
    if (played.empty()) return;
    daily[{played.front(), DailyFigure::new_players}] += sign;
    for (const auto& [figure, later] : days_until_back) {
        if (std::ranges::binary_search(played, played.front() + later)) daily[{played.front(), figure}] += sign;
    }
    if (!career.latest || career.latest->game == 0) return;
    for (const LevelVersion& on : levels_for(career.latest->on)) {
        levels[on].add(Figure::stopped, 0, sign);
        stops[{played.back(), on}] += sign;
    }
}

void Totals::add(const CountedItem& flow, int sign) {
    if (!flow.counts) return;
    daily[{flow.day, DailyFigure::earned, flow.item}] += sign * flow.earned;
    daily[{flow.day, DailyFigure::spent, flow.item}] += sign * flow.spent;
}

}  // namespace match3::server::stats
