#include "tools/rating/losses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "match3/level_file/goal_reach.hpp"

namespace match3::tools {
namespace {

// A list of many levels names only what happens in at least this share of the games.
constexpr double least_share_of_note = 0.01;

double share_of(int games, const Results& results) {
    return static_cast<double>(games) / results.games();
}

}  // namespace

std::vector<GoalPart> goal_parts(const Level& level, const Results& results) {
    const Goal& goal = level.spec().goal;
    std::vector<GoalPart> parts;
    parts.reserve(goal.targets.size() + 1);
    if (goal.score != 0) parts.push_back({"score", goal.score, results.short_of_score()});
    for (std::size_t i = 0; i < goal.targets.size(); ++i) {
        parts.push_back({label(level, goal.targets[i]), goal.targets[i].count, results.short_of_target(i)});
    }
    return parts;
}

std::string in_words(Loss loss) {
    std::string words(name(loss));
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::vector<TableRow> loss_rows(const Rating& rating) {
    std::vector<TableRow> rows;
    for (const Loss loss : all_losses) {
        if (std::ranges::all_of(rating.results, [&](const Results& each) { return each.lost(loss) == 0; })) continue;
        TableRow& row = rows.emplace_back(1, in_words(loss));
        for (const Results& each : rating.results) {
            row.push_back(fmt::format("{:.1f}%", 100 * share_of(each.lost(loss), each)));
        }
    }
    return rows;
}

std::vector<TableRow> shortfall_rows(const Rating& rating) {
    std::vector<TableRow> rows;
    bool any = false;
    for (const Results& each : rating.results) {
        const std::vector<GoalPart> parts = goal_parts(*rating.file.level, each);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const auto& [what, asked, shortfall] = parts[i];
            if (i == rows.size()) rows.emplace_back(1, what + (asked != 0 ? fmt::format(" ({})", asked) : " (all)"));
            rows[i].push_back(fmt::format("{:.1f}%", 100 * share_of(shortfall.games, each)));
            if (shortfall.games != 0) rows[i].back() += fmt::format(" by {:.1f}", shortfall.mean_left());
            any = any || shortfall.games != 0;
        }
    }
    return any ? rows : std::vector<TableRow>{};
}

std::string dead_ends(const Rating& rating) {
    std::vector<std::string> found;
    for (const Loss loss : {Loss::stuck, Loss::goal_out_of_reach}) {
        double most = 0;
        for (const Results& each : rating.results) most = std::max(most, share_of(each.lost(loss), each));
        if (most >= least_share_of_note) found.push_back(fmt::format("{:.0f}% {}", 100 * most, in_words(loss)));
    }
    return fmt::format("{}", fmt::join(found, ", "));
}

}  // namespace match3::tools
