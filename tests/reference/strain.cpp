#include <algorithm>
#include <initializer_list>

#include "tests/reference/levels.hpp"

namespace match3::reference {
namespace {

template <class Value>
void set(Value& value, std::initializer_list<std::int64_t> edges, Dice& dice) {
    value = static_cast<Value>(edges.begin()[dice.below(edges.size())]);
}

/// At a limit, or one over it.
template <class Value>
void set_around(Value& value, std::int64_t limit, Dice& dice) {
    set(value, {0, 1, limit, limit + 1}, dice);
}

template <class Item>
Item& any(std::vector<Item>& items, Dice& dice) {
    if (items.empty()) items.emplace_back();
    return items[dice.below(items.size())];
}

void strain_profile(Profile& profile, Dice& dice) {
    switch (dice.below(15)) {
        case 0: profile.token = std::array{"", "EIGHT888", "NINE99999", "A B", "\xc3\xa9"}[dice.below(5)]; break;
        case 1: set_around(profile.color, max_colors, dice); break;
        case 2: profile.swaps = !profile.swaps; break;
        case 3: profile.falls = !profile.falls; break;
        case 4: profile.plain = !profile.plain; break;
        case 5: profile.indestructible = !profile.indestructible; break;
        case 6: set_around(profile.points, max_block_points, dice); break;
        case 7: set_around(profile.layers, max_first_layers, dice); break;
        case 8: profile.behavior = static_cast<Behavior>(dice.below(9)); break;
        case 9: profile.areas.resize(std::array{0, 1, 32, 33}[dice.below(4)]); break;
        case 10: {
            Area& area = any(profile.areas, dice);
            set(*std::array{&area.left, &area.top, &area.right, &area.bottom}[dice.below(4)], {-12, -11, 11, 12}, dice);
            break;
        }
        case 11: set_around(profile.multiplier, max_block_multiplier, dice); break;
        case 12: set_around(profile.extra_moves, max_block_moves, dice); break;
        case 13: set_around(profile.extra_seconds, max_block_seconds, dice); break;
        default: set_around(profile.attack, max_block_attack, dice);
    }
}

void strain_cell(Cell& cell, const LevelSpec& level, Dice& dice) {
    switch (dice.below(5)) {
        case 0: set_around(cell.block, std::ssize(level.profiles), dice); break;
        case 1: cell.block = static_cast<BlockId>(dice.below(level.profiles.size() + 1)); break;
        case 2: set(cell.counter, {0, 1, 2, 4, 99, 100}, dice); break;
        case 3: cell.floor = static_cast<Floor>(dice.one_in(2) ? 2 : dice.below(18)); break;
        default: set_around(cell.cover, 1, dice);
    }
}

void strain_supply(LevelSpec& level, Dice& dice) {
    switch (dice.below(9)) {
        case 0: set(level.colors, {0, 2, 3, 8, 9}, dice); break;
        case 1: level.refills.resize(level.board.width() + dice.between(-1, 1)); break;
        case 2: {
            level.refills.resize(level.board.width());
            std::vector<Cell>& column = any(level.refills, dice);
            column.resize(max_refill_per_column + dice.below(2), any(column, dice));
            break;
        }
        case 3: strain_cell(any(any(level.refills, dice), dice), level, dice); break;
        case 4: strain_cell(any(level.spawns, dice).piece, level, dice); break;
        case 5: set_around(any(level.spawns, dice).weight, max_spawn_weight, dice); break;
        case 6: set_around(any(level.spawns, dice).most, max_cells, dice); break;
        case 7: level.spawns.resize(max_spawns + dice.below(2), Spawn(any(level.spawns, dice))); break;
        default: level.specials.push_back(static_cast<Behavior>(dice.below(7)));
    }
}

void strain_goal(LevelSpec& level, Dice& dice) {
    Goal& goal = level.goal;
    switch (dice.below(9)) {
        case 0: set_around(goal.score, max_score, dice); break;
        case 1: set_around(goal.move_bonus, max_move_bonus, dice); break;
        case 2: goal.stars.resize(dice.below(5), max_score); break;
        case 3: set_around(any(goal.stars, dice), max_score, dice); break;
        case 4: goal.targets.resize(max_targets + dice.below(2), {Color::red, 1}); break;
        case 5: set_around(any(goal.targets, dice).count, max_target_count, dice); break;
        case 6: set_around(any(goal.targets, dice).what.emplace<Color>(), max_colors, dice); break;
        case 7: set_around(any(goal.targets, dice).what.emplace<BlockId>(), std::ssize(level.profiles), dice); break;
        default: set_around(any(goal.targets, dice).what.emplace<Behavior>(), 7, dice);
    }
}

void strain_limits(LevelSpec& level, Dice& dice) {
    switch (dice.below(5)) {
        case 0: set_around(level.moves, max_moves_per_game, dice); break;
        case 1: set_around(level.seconds, max_level_seconds, dice); break;
        case 2: set_around(level.gravity, 1, dice); break;
        case 3:
            set_around(level.boosters[first_boosters[dice.below(first_boosters.size())]], max_boosters, dice);
            break;
        default: level.profiles.resize(max_profiles + dice.below(2), {.token = "K"});
    }
}

/// On the board, or just off it.
Position near_board(const LevelSpec& level, Dice& dice) {
    return {dice.between(-1, level.board.width()), dice.between(0, level.board.height() - 1)};
}

void strain_addition(Profile& profile, Dice& dice) {
    switch (dice.below(10)) {
        case 0: profile.taps = !profile.taps; break;
        case 1: set(dice.one_in(2) ? profile.width : profile.height, {1, 2, 12, 13}, dice); break;
        case 2: profile.hit_by = static_cast<HitBy>(dice.below(4)); break;
        case 3: set_around(profile.only_color, max_colors, dice); break;
        case 4: set_around(profile.emit_count, max_emit_count, dice); break;
        case 5: profile.emits.block = static_cast<BlockId>(dice.below(70)); break;
        case 6: profile.delivers = !profile.delivers; break;
        case 7: profile.endless = !profile.endless; break;
        case 8: set_around(profile.layers, max_layers, dice); break;
        default: strain_profile(profile, dice);
    }
}

void strain_terrain(LevelSpec& level, Dice& dice) {
    Terrain& terrain = level.terrain;
    const Position at = near_board(level, dice);
    const Position near{at.x + dice.between(-1, 1), at.y + dice.between(-1, 1)};
    switch (dice.below(9)) {
        case 0: terrain.direction = static_cast<Direction>(dice.below(5)); break;
        case 1: terrain.walls.push_back({at, near}); break;
        case 2: terrain.portals.push_back({at, near}); break;
        case 3: terrain.spawners.push_back({at, {}}); break;
        case 4: set_around(any(any(terrain.spawners, dice).spawns, dice).weight, max_spawn_weight, dice); break;
        case 5: terrain.dry_lanes.push_back(at.x); break;
        case 6: terrain.treasures.push_back({at, near}); break;
        case 7: terrain.floors.resize(dice.between(0, 8), {"MUD", static_cast<Spread>(dice.below(4))}); break;
        default: terrain.covers.resize(dice.between(0, 8), {dice.one_in(4) ? "" : "FOG"});
    }
}

}  // namespace

void strain_additions(LevelSpec& level, Dice& dice) {
    Cell& cell = level.board[dice.below(level.board.size())];
    switch (dice.below(18)) {
        case 0: cell.floor = static_cast<Floor>(2 * dice.below(32)); break;
        case 1: cell.cover = static_cast<Cover>(dice.below(48)); break;
        case 2: cell.block = static_cast<BlockId>(level.profiles.size()); break;
        case 3: level.empty_cells.push_back(near_board(level, dice)); break;
        case 4: level.random_color_cells.push_back(near_board(level, dice)); break;
        case 5: level.deal_colors.push_back(static_cast<Color>(dice.below(10))); break;
        case 6: (dice.one_in(2) ? level.finale : level.tap_specials) = true; break;
        case 7: {
            Target& target = any(level.goal.targets, dice);
            target = {target.what, dice.one_in(4) ? 1U : 0U, true};
            break;
        }
        case 8: level.goal.targets = {{Target::Floors{static_cast<std::uint8_t>(dice.below(9))}, 1}}; break;
        case 9: set_around(level.boosters[Booster::row], max_boosters, dice); break;
        case 10: level.rules = dice.below(4); break;
        case 11:
        case 12:
        case 13: strain_addition(dice.one_in(2) ? level.profiles.back() : any(level.profiles, dice), dice); break;
        default: strain_terrain(level, dice);
    }
}

void strain(LevelSpec& level, Dice& dice) {
    switch (dice.below(7)) {
        case 0: strain_profile(any(level.profiles, dice), dice); break;
        // The last profiles are the blockers and the level's own.
        case 1:
            strain_profile(level.profiles.rbegin()[dice.below(std::min<std::size_t>(level.profiles.size(), 14))], dice);
            break;
        case 2:
        case 3: strain_cell(level.board[dice.below(level.board.size())], level, dice); break;
        case 4: strain_supply(level, dice); break;
        case 5: strain_goal(level, dice); break;
        default: strain_limits(level, dice);
    }
}

}  // namespace match3::reference
