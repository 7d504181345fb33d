#include "server/api/admin/stats/figures.hpp"

#include <fmt/core.h>

#include <cmath>

#include "server/domain/leaderboard.hpp"
#include "server/messages/values.hpp"
#include "server/stats/sums.hpp"

namespace match3::server::admin_api {
namespace {

// Of the normal distribution, 95% is within this many deviations.
constexpr double interval_deviations = 1.959964;
constexpr std::size_t near_loss_percent = 10;

/// More digits would only make answers longer.
double to_four_places(double value) {
    return std::round(value * 10'000) / 10'000;
}

/// `counts` says how many there are of each number, and `sum` is what all of them add up to.
v1::Average average_of(std::span<const std::int64_t> counts, std::int64_t total, std::int64_t sum) {
    v1::Average average;
    average.set_mean(to_four_places(static_cast<double>(sum) / static_cast<double>(total)));
    std::int64_t passed = 0;
    for (std::uint32_t number = 0; number < counts.size() && 2 * passed < total; passed += counts[number++]) {
        average.set_median(number);
    }
    return average;
}

v1::Average average_of(const stats::Sums& sums, stats::Figure figure) {
    const auto counts = sums.list(figure);
    std::int64_t sum = 0;
    for (std::int64_t number = 0; number < std::ssize(counts); ++number) sum += number * counts[number];
    return average_of(counts, sums.total(figure), sum);
}

void write_outcomes(const stats::Sums& sums, v1::LevelStats& out) {
    using stats::Figure;
    const auto all = [&](GameOutcome outcome) {
        return static_cast<std::uint32_t>(sums.games(outcome, false) + sums.games(outcome, true));
    };
    out.set_wins(all(GameOutcome::won));
    out.set_losses(all(GameOutcome::lost));
    out.set_left(all(GameOutcome::left));
    out.set_games(out.wins() + out.losses() + out.left());
    if (out.games() != 0) *out.mutable_win_rate() = share_with_interval(out.wins(), out.games());
    if (const std::int64_t games = sums.total(Figure::unhelped); games != 0) {
        *out.mutable_win_rate_without_help() = share_with_interval(sums.games(GameOutcome::won, false), games);
    }
    if (const std::int64_t games = sums.total(Figure::helped); games != 0) {
        *out.mutable_win_rate_with_help() = share_with_interval(sums.games(GameOutcome::won, true), games);
    }
}

void write_play(const stats::Sums& sums, v1::LevelStats& out) {
    using stats::Figure;
    if (const std::int64_t losses = sums.total(Figure::goal_left); losses != 0) {
        *out.mutable_goal_left() = average_of(sums, Figure::goal_left);
        std::int64_t near = 0;
        for (std::size_t left = 0; left <= near_loss_percent; ++left) near += sums.at(Figure::goal_left, left);
        *out.mutable_near_losses() = share_with_interval(near, losses);
    }
    if (sums.total(Figure::moves_left) != 0) *out.mutable_moves_left() = average_of(sums, Figure::moves_left);
    Boosters used;
    for (const Booster booster : all_boosters) {
        used[booster] = static_cast<std::uint32_t>(sums.at(Figure::boosters, static_cast<std::size_t>(booster)));
    }
    write_boosters(used, *out.mutable_boosters());
    out.set_continues(static_cast<std::uint32_t>(sums.at(Figure::continues)));
}

void write_figures(const level_stats::Stored& row, const RecentStops& stops, v1::LevelStats& out) {
    using stats::Figure;
    const stats::Sums sums = stats::Sums::decode(row.sums);
    write_outcomes(sums, out);
    if (out.games() == 0) return;
    write_play(sums, out);
    out.set_first_day(day_name(row.first_day * day_ms));
    out.set_last_day(day_name(row.last_day * day_ms));
    out.set_players(static_cast<std::uint32_t>(sums.at(Figure::players)));
    out.set_winners(static_cast<std::uint32_t>(sums.total(Figure::tries_to_win)));
    if (out.winners() != 0) {
        *out.mutable_tries_to_win() =
            average_of(sums.list(Figure::tries_to_win), out.winners(), sums.at(Figure::tries));
    }
    const auto recent = stops.find(row.on);
    const std::int64_t gone = sums.at(Figure::stopped) - (recent != stops.end() ? recent->second : 0);
    if (out.players() != 0) *out.mutable_never_came_back() = share_with_interval(gone, out.players());
}

}  // namespace

v1::Share share_with_interval(std::int64_t count, std::int64_t total) {
    const auto trials = static_cast<double>(total);
    const double rate = static_cast<double>(count) / trials;
    const double spread = interval_deviations * interval_deviations / trials;
    const double middle = (rate + spread / 2) / (1 + spread);
    const double reach = std::sqrt(spread * rate * (1 - rate) + spread * spread / 4) / (1 + spread);
    v1::Share share;
    share.set_count(static_cast<std::uint32_t>(count));
    share.set_total(static_cast<std::uint32_t>(total));
    share.set_rate(to_four_places(rate));
    share.set_low(to_four_places(std::max(0.0, middle - reach)));
    share.set_high(to_four_places(std::min(1.0, middle + reach)));
    return share;
}

RecentStops recent_stops(Database& db, std::int64_t utc_ms) {
    return level_stats::stops_since(db, utc_ms / day_ms - days_until_gone);
}

v1::LevelStats level_figures(const std::string& level, const std::vector<level_stats::Stored>& rows,
                             const RecentStops& stops, const Catalog& catalog) {
    const Catalog::Entry* served = catalog.find(level);
    v1::LevelStats all;
    all.set_level(level);
    if (served != nullptr && served->place) all.set_place(static_cast<std::uint32_t>(*served->place) + 1);
    for (const level_stats::Stored& row : rows) {
        if (row.on.version.empty()) {
            write_figures(row, stops, all);
            continue;
        }
        v1::LevelStats one;
        one.set_level(level);
        one.set_version(row.on.version);
        one.set_place(all.place());
        one.set_current(all.place() != 0 && served->version == row.on.version);
        write_figures(row, stops, one);
        if (one.games() != 0) *all.add_versions() = std::move(one);
    }
    return all;
}

std::string rate_field(const v1::Share& share, double rate) {
    return share.total() == 0 ? "" : fmt::format("{:.4f}", rate);
}

Response csv_file(std::string_view name, std::string text) {
    return {200,
            "text/csv; charset=utf-8",
            std::move(text),
            {{"Content-Disposition", fmt::format("attachment; filename=\"{}\"", name)}}};
}

}  // namespace match3::server::admin_api
