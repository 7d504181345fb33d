#include "tests/reference/acceptance.hpp"

#include <algorithm>

#include "tests/reference/arrangements.hpp"
#include "tests/reference/paths.hpp"
#include "tests/reference/targets.hpp"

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

bool is_token(const std::string& token) {
    const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
    return within(std::ssize(token), 1, 8) && std::ranges::all_of(token, is_visible);
}

std::string_view broken_by(const Profile& profile) {
    if (!is_token(profile.token)) return "token";
    if (profile.color > Color::white || profile.behavior > ingredient || profile.points > 10'000 ||
        profile.layers > 99 || profile.multiplier == 1 || profile.multiplier > 10 || profile.extra_moves > 10 ||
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

    if (!within(profile.width, 1, 12) || !within(profile.height, 1, 12) || profile.hit_by > HitBy::specials ||
        profile.only_color > Color::white || profile.emit_count > 8) {
        return "profile's bounds";
    }
    if (profile.taps && (!is_special(profile) || !profile.swaps || color || layers)) return "tap special";
    if (profile.width * profile.height > 1 && (profile.swaps || profile.falls || color || profile.behavior != none ||
                                               areas || !(layers || profile.indestructible))) {
        return "large profile";
    }
    const bool is_blocker = layers && !color && !is_special(profile);
    const bool one_color = profile.only_color != Color::none;
    if ((profile.hit_by != HitBy::anything || one_color) && !is_blocker) return "guarded profile";
    if (profile.hit_by == HitBy::specials && one_color) return "guarded profile";
    if (profile.emit_count > 0 ? !is_blocker : profile.emits != Cell{} || profile.delivers || profile.endless) {
        return "generator";
    }
    return profile.endless && (profile.layers != 1 || profile.behavior != none) ? "generator" : "";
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
    const int kind = kind_of(cell.floor);
    if (cell.floor != floor_with(layers_of(cell.floor), is_exit(cell.floor), kind) || layers_of(cell.cover) > 9 ||
        cell.cover != cover_with(layers_of(cell.cover), kind_of(cell.cover))) {
        return "marks";
    }
    if (kind > std::ssize(level.terrain.floors) || kind_of(cell.cover) > std::ssize(level.terrain.covers))
        return "kind";
    if (kind > 0 && level.terrain.floors[kind - 1].spread == Spread::with_matches && layers_of(cell.floor) > 1)
        return "kind";
    if (level.rules == 1 && (layers_of(cell.floor) > 2 || cell.cover > Cover::lock)) return "marks";
    if (cell.block == no_block) return cell.counter == 0 ? "" : "counter";
    if (!names_a_profile(level, cell.block)) return "unknown block";

    const Profile& profile = level.profiles[cell.block - 1];
    if (!counter_fits(profile, cell.counter, 1)) return "counter";
    const bool can_be_locked = profile.layers == 0 && !profile.indestructible && profile.behavior != ingredient;
    if (level.rules == 1 && cell.cover == Cover::lock && !can_be_locked) return "lock";
    return profile.behavior == ingredient && is_exit(cell.floor) ? "ingredient on an exit" : "";
}

std::string_view broken_by(const LevelSpec& level, const std::vector<Spawn>& spawns) {
    if (spawns.size() > 64) return "supply's bounds";
    for (const Spawn& spawn : spawns) {
        if (!within(spawn.weight, 1, 1'000) || spawn.most > 144) return "supply's bounds";
        if (!can_enter(level, spawn.piece)) return "spawned piece";
    }
    return {};
}

bool has_plain_piece(const LevelSpec& level, Color color) {
    return std::ranges::any_of(level.profiles, [&](const Profile& each) { return each.plain && each.color == color; });
}

std::string_view broken_by_supply(const LevelSpec& level) {
    if (!within(level.colors, 3, 8)) return "supply's bounds";
    if (!level.refills.empty() && std::ssize(level.refills) != lanes(level)) return "supply's bounds";
    for (const std::vector<Cell>& column : level.refills) {
        if (column.size() > 1'000) return "supply's bounds";
        if (!std::ranges::all_of(column, [&](Cell piece) { return can_enter(level, piece); })) return "listed piece";
    }
    if (const std::string_view broken = broken_by(level, level.spawns); !broken.empty()) return broken;
    for (const Spawner& spawner : level.terrain.spawners) {
        if (!broken_by(level, spawner.spawns).empty()) return "spawner";
    }
    for (const Profile& profile : level.profiles) {
        if (profile.emit_count == 0) continue;
        if (!can_enter(level, profile.emits) || level.profiles[profile.emits.block - 1].emit_count > 0)
            return "generator";
    }

    const std::vector<Color> colors = random_colors(level);
    if (colors.size() < 3) return "random colors";
    for (const Color color : colors) {
        if (!has_plain_piece(level, color)) return "random colors";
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
    if (target.all ? target.count != 0 : !within(target.count, 1, 9'999)) return false;
    if (const auto* color = std::get_if<Color>(&target.what)) {
        return !target.all && *color != Color::none && *color <= Color::white;
    }
    if (const auto* block = std::get_if<BlockId>(&target.what)) {
        return names_a_profile(level, *block) &&
               !(target.all && (level.profiles[*block - 1].plain || is_special(level.profiles[*block - 1])));
    }
    const auto are_listed = [](int kinds, std::size_t listed) { return kinds != 0 && kinds >> (listed + 1) == 0; };
    if (const auto* floors = std::get_if<Target::Floors>(&target.what)) {
        return are_listed(floors->kinds, level.terrain.floors.size());
    }
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) {
        return are_listed(covers->kinds, level.terrain.covers.size());
    }
    const auto* behavior = std::get_if<Behavior>(&target.what);
    return behavior == nullptr || (*behavior > (target.all ? flyer : none) && *behavior <= ingredient);
}

bool goal_fits(const LevelSpec& level) {
    const Goal& goal = level.goal;
    const bool stars_fit = goal.stars.empty() || (goal.stars.size() == 3 && std::ranges::is_sorted(goal.stars) &&
                                                  goal.stars.back() <= 2'000'000'000);
    return stars_fit && goal.score <= 2'000'000'000 && goal.move_bonus <= 10'000 && goal.targets.size() <= 6 &&
           std::ranges::all_of(goal.targets, [&](const Target& target) { return target_fits(level, target); });
}

bool uses_version_2(const LevelSpec& level) {
    const auto is_new_profile = [](const Profile& each) {
        return each.layers > 9 || each.taps || each.width * each.height != 1 || each.hit_by != HitBy::anything ||
               each.only_color != Color::none || each.emit_count > 0;
    };
    const auto is_new_target = [](const Target& each) { return each.all || each.what.index() > 3; };
    return level.terrain != Terrain{} || !level.empty_cells.empty() || !level.random_color_cells.empty() ||
           !level.deal_colors.empty() || level.tap_specials || level.finale ||
           level.boosters[Booster::row] + level.boosters[Booster::column] > 0 ||
           std::ranges::any_of(level.profiles, is_new_profile) ||
           std::ranges::any_of(level.goal.targets, is_new_target);
}

bool is_cell(const LevelSpec& level, Position at) {
    return level.board.contains(at) && level.board[at].floor != Floor::hole;
}

bool kinds_fit(const Terrain& terrain) {
    const auto floor_fits = [](const FloorKind& each) {
        return is_token(each.token) && each.spread <= Spread::after_moves;
    };
    return terrain.floors.size() <= 7 && terrain.covers.size() <= 7 &&
           std::ranges::all_of(terrain.floors, floor_fits) &&
           std::ranges::all_of(terrain.covers, is_token, &CoverKind::token);
}

std::string_view broken_by_terrain(const LevelSpec& level) {
    const Terrain& terrain = level.terrain;
    if (terrain.direction > Direction::right || terrain.walls.size() > 264 || terrain.portals.size() > 32 ||
        terrain.dry_lanes.size() > 12 || terrain.treasures.size() > 72 || !kinds_fit(terrain)) {
        return "terrain's bounds";
    }
    for (const auto [first, second] : terrain.walls) {
        if (!level.board.contains(first) || !level.board.contains(second)) return "wall";
        if (second != Position{first.x + 1, first.y} && second != Position{first.x, first.y + 1}) return "wall";
    }
    for (const int dry : terrain.dry_lanes) {
        if (!within(dry, 0, lanes(level) - 1)) return "dry lane";
    }
    for (const auto [from, to] : terrain.portals) {
        if (from == to || !is_cell(level, from) || !is_cell(level, to) || spawner_at(level, to) != nullptr ||
            std::ranges::count(terrain.portals, from, &Portal::from) > 1 ||
            std::ranges::count(terrain.portals, to, &Portal::to) > 1) {
            return "portal";
        }
    }
    for (const Spawner& spawner : terrain.spawners) {
        if (!is_cell(level, spawner.at) || spawner_at(level, spawner.at) != &spawner) return "spawner";
    }
    std::size_t in_chutes = 0;
    for (const PlainChute& chute : plain_chutes(level)) in_chutes += chute.cells.size();
    const Field drawn{&level, level.board};
    return in_chutes == drawn.where([&](Position at) { return is_cell(level, at); }).size() ? "" : "portal loop";
}

bool footprints_are_whole(const Field& drawn) {
    return std::ranges::all_of(drawn.reading_order(), [&](Position at) {
        const Cells cells = drawn.footprint(at);
        return std::ranges::all_of(cells, [&](Position cell) {
            return drawn.profile(cell) == drawn.profile(at) && drawn.grid[cell].counter == drawn.grid[at].counter &&
                   drawn.grid[cell].cover == drawn.grid[at].cover && drawn.footprint(cell) == cells;
        });
    });
}

std::string_view broken_by_start(const LevelSpec& level) {
    Field drawn{&level, level.board};
    if (!footprints_are_whole(drawn)) return "footprint";
    for (const Treasure treasure : level.terrain.treasures) {
        if (!level.board.contains(treasure.top_left) || !level.board.contains(treasure.bottom_right)) return "treasure";
        if (!is_buried(drawn, treasure)) return "treasure";
    }
    if (level.empty_cells.size() > 144 || level.random_color_cells.size() > 144) return "level's bounds";
    for (const Position at : level.empty_cells) {
        if (!drawn.is_empty(at) || drawn.is_locked(at)) return "empty cell";
    }
    for (const Color color : level.deal_colors) {
        if (level.deal_colors.size() < 2 || std::ranges::count(level.deal_colors, color) > 1) return "deal's colors";
        if (!has_plain_piece(level, color)) return "deal's colors";
    }
    for (const Position at : level.random_color_cells) {
        if (drawn.profile(at) == nullptr || drawn.profile(at)->color == Color::none) return "random color";
        for (const Color color : colors_of_the_deal(level)) {
            if (in_color(level, *drawn.profile(at), color) == no_block) return "random color";
        }
    }
    for (const Position at : level.random_color_cells) drawn.take(at);
    return drawn.matches().empty() ? "" : "drawn match";
}

}  // namespace

std::string_view broken_condition(const LevelSpec& level) {
    const auto is_too_many = [&](Booster booster) { return level.boosters[booster] > 99; };
    if (level.moves > 10'000 || level.seconds > 3'600 || level.gravity > Gravity::slide ||
        level.profiles.size() > 255 || std::ranges::any_of(all_boosters, is_too_many)) {
        return "level's bounds";
    }
    if (!within(level.rules, uses_version_2(level) ? 2 : 1, 2)) return "version";
    if (const std::string_view broken = broken_by_terrain(level); !broken.empty()) return broken;
    for (const Profile& profile : level.profiles) {
        if (const std::string_view broken = broken_by(profile); !broken.empty()) return broken;
    }
    for (int i = 0; i < level.board.size(); ++i) {
        if (const std::string_view broken = broken_by_cell(level, level.board[i]); !broken.empty()) return broken;
    }
    if (const std::string_view broken = broken_by_supply(level); !broken.empty()) return broken;
    if (!goal_fits(level)) return "goal's bounds";
    if (level.finale && (level.moves == 0 || level.goal.targets.empty() || level.specials.empty()))
        return "finale's needs";
    if (const std::string_view broken = broken_by_start(level); !broken.empty()) return broken;
    return dealt(level, Seed{}) ? "" : "no deal";
}

}  // namespace match3::reference
