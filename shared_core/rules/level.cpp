#include "match3/rules/level.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "level_checks.hpp"
#include "match3/rules/board.hpp"

namespace match3 {
namespace {

Level::Summary summarize(const Profile& profile) {
    const auto when = [](bool condition, std::uint8_t trait) { return condition ? trait : 0; };
    const bool can_be_hit = !profile.indestructible && profile.behavior != Behavior::ingredient;
    const bool notable = profile.behavior > Behavior::flyer || profile.has_effects();
    const int traits = when(profile.swaps, trait::swaps) | when(profile.falls, trait::falls) |
                       when(profile.plain, trait::plain) | when(can_be_hit, trait::clearable) |
                       when(profile.layers != 0, trait::layered) | when(profile.special(), trait::special) |
                       when(profile.behavior == Behavior::bomb, trait::bomb) | when(notable, trait::notable);
    return {color_bit_of(profile.color), static_cast<std::uint8_t>(traits), static_cast<std::uint16_t>(profile.points)};
}

/// Which special the profile can stand for when a group leaves one. A new block falls, and has no layers.
std::optional<Made> made_as(const Profile& profile) {
    if (!profile.falls || profile.layers != 0) return std::nullopt;
    switch (profile.behavior) {
        case Behavior::none:
        case Behavior::growth:
        case Behavior::countdown:
        case Behavior::ingredient: return std::nullopt;
        case Behavior::line:
            if (profile.areas.empty()) return std::nullopt;
            return profile.areas[0].top == profile.areas[0].bottom ? Made::row_line : Made::column_line;
        case Behavior::blast: return Made::blast;
        case Behavior::bomb: return Made::bomb;
        case Behavior::flyer: return Made::flyer;
    }
    return std::nullopt;
}

}  // namespace

Result<std::shared_ptr<const Level>, std::vector<LevelProblem>> Level::make(LevelSpec spec) {
    if (auto problems = check_spec(spec); !problems.empty()) return problems;
    std::shared_ptr<const Level> level(new Level(std::move(spec)));
    if (auto problem = check_playable(*level)) return std::vector{*problem};
    return level;
}

Level::Level(LevelSpec spec)
    : spec_(std::move(spec)), chutes_(find_chutes(spec_.board, spec_.terrain)), walls_(spec_.terrain.walls) {
    for (const Behavior behavior : spec_.specials) makes_ |= 1U << static_cast<int>(behavior);
    bool points_differ = false;
    // Backward, so that the first profile that fits a role ends up with it.
    for (auto block = static_cast<BlockId>(spec_.profiles.size()); block != no_block; --block) {
        const Profile& kind = profile(block);
        summaries_[block] = summarize(kind);
        all_traits_ |= summaries_[block].traits;
        behaviors_ |= 1U << static_cast<int>(kind.behavior);
        if (kind.plain) plain_[static_cast<int>(kind.color)] = piece({block});
        open_ = open_ && kind.swaps && kind.falls;
        if (const auto made = made_as(kind)) {
            auto& by_color = specials_[static_cast<int>(*made)];
            if (*made != Made::bomb) by_color[static_cast<int>(kind.color)] = block;
            if (*made == Made::bomb && kind.color == Color::none) by_color.fill(block);
        }
        if (!kind.indestructible) {
            points_differ = points_differ || kind.points != even_points_.value_or(kind.points);
            even_points_ = kind.points;
        }
    }
    if (points_differ) even_points_.reset();
    open_ = open_ && spec_.gravity == Gravity::straight;

    refills_by_color_ = spec_.spawns.empty() && std::all_of(spec_.refills.begin(), spec_.refills.end(),
                                                            [](const auto& listed) { return listed.empty(); });
    if (spec_.spawns.empty()) random_colors_ = static_cast<std::uint8_t>((1U << spec_.colors) - 1);
    for (const Spawn& spawn : spec_.spawns) {
        if (profile(spawn.piece.block).plain && spawn.most == 0) random_colors_ |= summary(spawn.piece.block).color_bit;
    }
    const Goal& goal = spec_.goal;
    ends_at_goal_ = !goal.targets.empty() || (goal.score != 0 && spec_.moves == 0 && spec_.seconds == 0);
    elaborate_ = uses(trait::layered | trait::notable) || !goal.targets.empty() || spec_.gravity == Gravity::slide;
    for (int i = 0; i < spec_.board.size(); ++i) {
        elaborate_ = elaborate_ || spec_.board[i].cover != Cover::none || jelly_on(spec_.board[i].floor) != 0;
        open_ = open_ && spec_.board[i].cover == Cover::none && spec_.board[i].floor != Floor::hole;
    }
}

std::string token(const Level& level, Cell cell) {
    if (cell.floor == Floor::hole) return ".";
    std::string text = "_";
    if (cell.block != no_block) {
        const Profile& profile = level.profile(cell.block);
        const bool counts = profile.layers > 1 || profile.behavior == Behavior::countdown;
        text = counts ? profile.token + std::to_string(cell.counter) : profile.token;
    }
    if (cell.cover == Cover::lock) text = '[' + text + ']';
    return text.append(jelly_on(cell.floor), '~').append(is_exit(cell.floor) ? 1 : 0, '=');
}

std::vector<std::string> rows(const Level& level, const Grid& grid) {
    std::vector<std::string> lines(grid.height());
    for (int i = 0; i < grid.size(); ++i) {
        std::string& line = lines[grid.position(i).y];
        line += line.empty() ? "" : " ";
        line += token(level, grid[i]);
    }
    return lines;
}

}  // namespace match3
