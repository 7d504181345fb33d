#include "tests/reference/acceptance.hpp"

#include <algorithm>

#include "tests/reference/arrangements.hpp"

namespace match3::reference {
namespace {

using enum Behavior;

bool within(std::int64_t value, std::int64_t least, std::int64_t most) {
    return value >= least && value <= most;
}

bool area_fits(Area area) {
    return within(area.left, -11, area.right) && within(area.top, -11, area.bottom) && area.right <= 11 &&
           area.bottom <= 11;
}

std::string_view broken_by(const Profile& profile) {
    const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (!within(std::ssize(profile.token), 1, 8) || !std::ranges::all_of(profile.token, is_visible)) return "token";
    if (profile.color > Color::white || profile.behavior > ingredient || profile.points > 10'000 ||
        profile.layers > 9 || profile.multiplier == 1 || profile.multiplier > 10 || profile.extra_moves > 10 ||
        profile.extra_seconds > 60 || profile.attack > 10'000 || profile.areas.size() > 32 ||
        !std::ranges::all_of(profile.areas, area_fits)) {
        return "profile's bounds";
    }

    const bool color = profile.color != Color::none;
    const bool layers = profile.layers > 0;
    const bool areas = !profile.areas.empty();
    const bool effects = profile.multiplier + profile.extra_moves + profile.extra_seconds + profile.attack > 0;
    const bool more = layers || profile.behavior != none || areas || effects;
    if (profile.plain && (!profile.swaps || !profile.falls || !color || more)) return "plain profile";
    if (profile.indestructible && (color || more)) return "indestructible profile";
    if (profile.behavior == growth && (!layers || color || areas || profile.swaps || profile.falls)) return "growth";
    if (profile.behavior == countdown && (layers || areas)) return "countdown";
    if (profile.behavior == ingredient && (!profile.falls || color || layers || areas)) return "ingredient";
    return {};
}

bool names_a_profile(const LevelSpec& level, BlockId block) {
    return within(block, 1, std::ssize(level.profiles));
}

bool counter_fits(const Profile& profile, int counter, int least_countdown) {
    if (profile.behavior == countdown) return within(counter, least_countdown, 99);
    return within(counter, profile.layers > 0 ? 1 : 0, profile.layers);
}

bool can_enter(const LevelSpec& level, Cell piece) {
    if (!names_a_profile(level, piece.block) || piece.floor != Floor::plain || piece.cover != Cover::none) return false;
    const Profile& profile = level.profiles[piece.block - 1];
    return profile.falls && counter_fits(profile, piece.counter, 2);
}

std::string_view broken_by_cell(const LevelSpec& level, Cell cell) {
    if (cell == Cell{.floor = Floor::hole}) return {};
    const int jelly = jelly_on(cell.floor);
    if (jelly > 2 || cell.floor != floor_with(jelly, is_exit(cell.floor)) || cell.cover > Cover::lock) return "marks";
    if (cell.block == no_block) return cell.counter == 0 ? "" : "counter";
    if (!names_a_profile(level, cell.block)) return "unknown block";

    const Profile& profile = level.profiles[cell.block - 1];
    if (!counter_fits(profile, cell.counter, 1)) return "counter";
    const bool can_be_locked = profile.layers == 0 && !profile.indestructible && profile.behavior != ingredient;
    if (cell.cover == Cover::lock && !can_be_locked) return "lock";
    return profile.behavior == ingredient && is_exit(cell.floor) ? "ingredient on an exit" : "";
}

std::string_view broken_by_supply(const LevelSpec& level) {
    if (!within(level.colors, 3, 8) || level.spawns.size() > 64) return "supply's bounds";
    if (!level.refills.empty() && std::ssize(level.refills) != level.board.width()) return "supply's bounds";
    for (const std::vector<Cell>& column : level.refills) {
        if (column.size() > 1'000) return "supply's bounds";
        if (!std::ranges::all_of(column, [&](Cell piece) { return can_enter(level, piece); })) return "listed piece";
    }
    for (const Spawn& spawn : level.spawns) {
        if (!within(spawn.weight, 1, 1'000) || spawn.most > 144) return "supply's bounds";
        if (!can_enter(level, spawn.piece)) return "spawned piece";
    }

    const std::vector<Color> colors = random_colors(level);
    if (colors.size() < 3) return "random colors";
    for (const Color color : colors) {
        const auto is_its_piece = [&](const Profile& profile) { return profile.plain && profile.color == color; };
        if (std::ranges::none_of(level.profiles, is_its_piece)) return "random colors";
    }
    for (const Behavior made : level.specials) {
        if (made < line || made > flyer) return "supply's bounds";
        for (const Profile& profile : level.profiles) {
            const auto lacks = [&](bool row) { return special_block(level, made, profile.color, row) == no_block; };
            if (profile.color != Color::none && (lacks(true) || lacks(false))) return "missing special";
        }
    }
    return {};
}

bool target_fits(const LevelSpec& level, const Target& target) {
    if (!within(target.count, 1, 9'999)) return false;
    if (const auto* color = std::get_if<Color>(&target.what)) return *color != Color::none && *color <= Color::white;
    if (const auto* block = std::get_if<BlockId>(&target.what)) return names_a_profile(level, *block);
    const auto* behavior = std::get_if<Behavior>(&target.what);
    return behavior == nullptr || (*behavior != none && *behavior <= ingredient);
}

bool goal_fits(const LevelSpec& level) {
    const Goal& goal = level.goal;
    const bool stars_fit = goal.stars.empty() || (goal.stars.size() == 3 && std::ranges::is_sorted(goal.stars) &&
                                                  goal.stars.back() <= 2'000'000'000);
    return stars_fit && goal.score <= 2'000'000'000 && goal.move_bonus <= 10'000 && goal.targets.size() <= 6 &&
           std::ranges::all_of(goal.targets, [&](const Target& target) { return target_fits(level, target); });
}

}  // namespace

std::string_view broken_condition(const LevelSpec& level) {
    const auto is_too_many = [&](Booster booster) { return level.boosters[booster] > 99; };
    if (level.moves > 10'000 || level.seconds > 3'600 || level.gravity > Gravity::slide ||
        level.profiles.size() > 255 || std::ranges::any_of(first_boosters, is_too_many)) {
        return "level's bounds";
    }
    for (const Profile& profile : level.profiles) {
        if (const std::string_view broken = broken_by(profile); !broken.empty()) return broken;
    }
    for (int i = 0; i < level.board.size(); ++i) {
        if (const std::string_view broken = broken_by_cell(level, level.board[i]); !broken.empty()) return broken;
    }
    if (const std::string_view broken = broken_by_supply(level); !broken.empty()) return broken;
    if (!goal_fits(level)) return "goal's bounds";
    if (!Field{&level, level.board}.matches().empty()) return "drawn match";
    return dealt(level, Seed{}) ? "" : "no deal";
}

}  // namespace match3::reference
