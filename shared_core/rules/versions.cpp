#include "match3/rules/level.hpp"

namespace match3 {
namespace {

using Novelty = std::optional<std::string_view>;

Novelty novelty_of(const Profile& profile) {
    if (profile.taps) return "a tap special";
    if (profile.is_large()) return "a block of several cells";
    if (profile.is_guarded()) return "a block that only some hits reach";
    if (profile.is_generator()) return "a generator";
    if (profile.layers > max_first_layers) return "a block with more than 9 layers";
    return std::nullopt;
}

Novelty novelty_of(const Terrain& terrain) {
    if (terrain.direction != Direction::down) return "gravity in another direction";
    if (terrain.catching_exits) return "an exit that catches";
    if (!terrain.walls.empty()) return "a wall";
    if (!terrain.portals.empty()) return "a portal";
    if (!terrain.spawners.empty()) return "a spawner";
    if (!terrain.dry_lanes.empty()) return "a dry column";
    if (!terrain.treasures.empty()) return "a treasure";
    if (!terrain.floors.empty()) return "a floor other than jelly";
    if (!terrain.covers.empty()) return "a cover other than the lock";
    return std::nullopt;
}

}  // namespace

std::optional<std::string_view> beyond_first_rules(const LevelSpec& spec, Cell cell) {
    if (layers_of(cell.floor) > max_jelly) return "a third layer of floor";
    if (cell.cover > Cover::lock) return "a lock with layers";
    if (cell.cover == Cover::none || cell.block == no_block || cell.block > spec.profiles.size()) return std::nullopt;
    const Profile& locked = spec.profiles[cell.block - 1];
    if (locked.indestructible || locked.layers != 0 || locked.behavior == Behavior::ingredient) {
        return "a lock on a block that one hit would not clear";
    }
    return std::nullopt;
}

std::optional<std::string_view> beyond_first_rules(const Target& target) {
    if (target.all) return "a goal of \"all\"";
    if (target.counts_blocks() || std::holds_alternative<Target::Jelly>(target.what)) return std::nullopt;
    return "a goal of covers, floors or treasures";
}

std::optional<std::string_view> beyond_first_rules(const LevelSpec& spec) {
    if (const Novelty found = novelty_of(spec.terrain)) return found;
    if (!spec.empty_cells.empty()) return "a cell that starts empty";
    if (!spec.random_color_cells.empty()) return "a drawn block of a random color";
    if (!spec.deal_colors.empty()) return "a deal with its own colors";
    if (spec.tap_specials) return "a tap special";
    if (spec.finale) return "the finale";
    if (spec.boosters.has_row_or_column()) return "a row or column booster";
    for (const Target& target : spec.goal.targets) {
        if (const Novelty found = beyond_first_rules(target)) return found;
    }
    for (const Profile& profile : spec.profiles) {
        if (const Novelty found = novelty_of(profile)) return found;
    }
    for (int i = 0; i < spec.board.size(); ++i) {
        if (const Novelty found = beyond_first_rules(spec, spec.board[i])) return found;
    }
    return std::nullopt;
}

std::uint32_t rules_needed(const LevelSpec& spec) {
    return beyond_first_rules(spec) ? second_rules_version : first_rules_version;
}

}  // namespace match3
