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

bool counts_for(BlockId block, const Profile& profile, const Target& target) {
    if (const auto* color = std::get_if<Color>(&target.what)) return profile.color == *color;
    if (const auto* kind = std::get_if<BlockId>(&target.what)) return block == *kind;
    const auto* behavior = std::get_if<Behavior>(&target.what);
    return behavior != nullptr && profile.behavior == *behavior;
}

}  // namespace

Result<std::shared_ptr<const Level>, std::vector<LevelProblem>> Level::make(LevelSpec spec) {
    if (auto problems = check_spec(spec); !problems.empty()) return problems;
    std::shared_ptr<const Level> level(new Level(std::move(spec)));
    if (auto problem = check_playable(*level)) return std::vector{*problem};
    return level;
}

Level::Level(LevelSpec spec) : spec_(std::move(spec)) {
    index_profiles();
    index_colors();
    index_terrain();
    index_board();
    index_goal();

    has_aftermath_ = uses(trait::notable) || floors_that_spread(Spread::after_moves) != 0;
    elaborate_ = elaborate_ || uses(trait::layered | trait::notable) || !spec_.goal.targets.empty() || follows_chutes_;
    open_ = open_ && !follows_chutes_ && !has_taps_;
}

void Level::index_profiles() {
    for (const Behavior behavior : spec_.specials) makes_ |= 1U << static_cast<int>(behavior);
    bool points_differ = false;
    // Backward, so that the first profile that fits a role ends up with it.
    for (auto block = static_cast<BlockId>(spec_.profiles.size()); block != no_block; --block) {
        const Profile& kind = profile(block);
        summaries_[block] = summarize(kind);
        all_traits_ |= summaries_[block].traits;
        only_with_[static_cast<int>(kind.behavior)] = has(kind.behavior) ? no_block : block;
        behaviors_ |= 1U << static_cast<int>(kind.behavior);
        if (kind.plain) plain_[static_cast<int>(kind.color)] = piece({block});
        open_ = open_ && kind.swaps && kind.falls;
        has_taps_ = has_taps_ || kind.taps;
        has_guards_ = has_guards_ || kind.is_guarded();
        has_generators_ = has_generators_ || kind.is_generator();
        if (const auto made = made_as(kind); made && (kind.taps || !spec_.tap_specials)) {
            auto& by_color = specials_[static_cast<int>(*made)];
            const bool for_any_color = spec_.tap_specials || *made == Made::bomb;
            if (!for_any_color) by_color[static_cast<int>(kind.color)] = block;
            if (for_any_color && kind.color == Color::none) by_color.fill(block);
        }
        if (!kind.indestructible) {
            points_differ = points_differ || kind.points != even_points_.value_or(kind.points);
            even_points_ = kind.points;
        }
    }
    if (points_differ) even_points_.reset();
}

void Level::index_colors() {
    refills_by_color_ = spec_.spawns.empty() && std::all_of(spec_.refills.begin(), spec_.refills.end(),
                                                            [](const auto& listed) { return listed.empty(); });
    if (spec_.spawns.empty()) random_colors_ = static_cast<std::uint8_t>((1U << spec_.colors) - 1);
    for (const Spawn& spawn : spec_.spawns) {
        if (profile(spawn.piece.block).plain && spawn.most == 0) random_colors_ |= summary(spawn.piece.block).color_bit;
    }
    for (const Color color : spec_.deal_colors) deal_colors_ |= color_bit_of(color);
    if (deal_colors_ == 0) deal_colors_ = random_colors_;

    if (!spec_.random_color_cells.empty()) recolored_.resize(spec_.profiles.size() + 1);
    for (const Position at : spec_.random_color_cells) {
        const BlockId drawn = spec_.board[at].block;
        Profile model = profile(drawn);
        for (auto block = static_cast<BlockId>(spec_.profiles.size()); block != no_block; --block) {
            model.token = profile(block).token;
            model.color = profile(block).color;
            if (model == profile(block)) recolored_[drawn][static_cast<int>(model.color)] = block;
        }
    }
}

void Level::index_terrain() {
    const Terrain& terrain = spec_.terrain;
    walls_ = Walls(terrain.walls);
    const CellSet all({0, 0}, {spec_.board.width() - 1, spec_.board.height() - 1});
    const Direction ahead = terrain.direction;
    const auto around_a_corner = [&](Direction side) {
        return all & (walls_.pass(walls_.pass(all, ahead), side) | walls_.pass(walls_.pass(all, side), ahead));
    };
    slide_ends_ = {around_a_corner(to_higher_lane(ahead)), around_a_corner(opposite(to_higher_lane(ahead)))};
    chutes_ = find_chutes(spec_.board, terrain);
    for (std::size_t i = 0; i < chutes_.size(); ++i) {
        for (const Position at : chutes_[i].cells) chute_at_[at.x][at.y] = static_cast<std::uint8_t>(i);
    }
    for (const Treasure& treasure : terrain.treasures)
        treasures_.emplace_back(treasure.top_left, treasure.bottom_right);
    for (int kind = 0; kind <= static_cast<int>(terrain.floors.size()); ++kind) {
        floors_that_spread_[static_cast<int>(terrain.spread_of(kind))] |= static_cast<std::uint8_t>(1U << kind);
    }
    follows_chutes_ =
        spec_.gravity == Gravity::slide || terrain.bends_falls() || !spec_.empty_cells.empty() || has_generators_;
}

void Level::index_goal() {
    const Goal& goal = spec_.goal;
    ends_at_goal_ = !goal.targets.empty() || (goal.score != 0 && spec_.moves == 0 && spec_.seconds == 0);
    for (std::size_t i = 0; i < goal.targets.size(); ++i) {
        const auto bit = static_cast<std::uint8_t>(1U << i);
        if (goal.targets[i].all) all_targets_ |= bit;
        for (auto block = static_cast<BlockId>(spec_.profiles.size()); block != no_block; --block) {
            if (counts_for(block, profile(block), goal.targets[i])) targets_of_[block] |= bit;
        }
    }
}

void Level::index_board() {
    const Grid& board = spec_.board;
    for (int i = 0; i < board.size(); ++i) {
        const Cell cell = board[i];
        elaborate_ = elaborate_ || cell.cover != Cover::none || layers_of(cell.floor) != 0;
        open_ = open_ && cell.cover == Cover::none && cell.floor != Floor::hole;
        if (cell.cover != Cover::none && (covered_traits(*this, cell.block, cell.cover) & trait::layered) != 0) {
            all_traits_ |= trait::layered;
        }
        const bool permanent = cell.block != no_block && profile(cell.block).is_permanent();
        if (cell.floor != Floor::hole && !permanent) usable_cells_.add(board.position(i));
    }
    for (auto block = static_cast<BlockId>(spec_.profiles.size()); block != no_block; --block) {
        const Profile& kind = profile(block);
        if (!kind.is_large()) continue;
        for (const Position at : top_left_cells(board, block, kind.width, kind.height)) {
            footprints_.push_back({at, block, CellSet(at, {at.x + kind.width - 1, at.y + kind.height - 1})});
        }
    }
}

}  // namespace match3
