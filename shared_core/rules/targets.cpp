#include "targets.hpp"

#include <algorithm>

#include "cell_walk.hpp"
#include "lanes.hpp"

namespace match3 {
namespace {

int sum_of_kinds(const std::array<std::uint8_t, max_kinds + 1>& counts, std::uint8_t kinds) {
    int sum = 0;
    for (unsigned rest = kinds; rest != 0; rest &= rest - 1) sum += counts[__builtin_ctz(rest)];
    return sum;
}

/// 0 for a target of blocks.
int harvested_layers(const Harvest& harvest, const Target& target) {
    if (const auto* floors = std::get_if<Target::Floors>(&target.what))
        return sum_of_kinds(harvest.floors, floors->kinds);
    if (const auto* covers = std::get_if<Target::Covers>(&target.what))
        return sum_of_kinds(harvest.covers, covers->kinds);
    if (std::holds_alternative<Target::Jelly>(target.what)) return harvest.jelly;
    return std::holds_alternative<Target::Treasures>(target.what) ? harvest.treasures : 0;
}

/// The pieces that the generators send straight to the target at this place.
int delivered(const Level& level, const Board& board, const CellSet& generators, int place) {
    std::uint32_t pieces = 0;
    for (const Position at : CellWalk(generators)) {
        const Profile& generator = level.profile(board.block(at));
        if (generator.delivers && (level.targets_of(generator.emits.block) >> place & 1) != 0)
            pieces += generator.emit_count;
    }
    return static_cast<int>(pieces);
}

/// The least change that can bear on the target.
Changed moved_by(const Target& target) {
    if (target.counts_blocks()) return Changed::blocks;
    const bool of_floors =
        std::holds_alternative<Target::Floors>(target.what) || std::holds_alternative<Target::Jelly>(target.what);
    return of_floors ? Changed::floors : Changed::anything;
}

int left_on_board(const Level& level, const Board& board, const Target& target) {
    const CellSet cells = board.counting_for(level, target);
    if (target.counts_blocks()) return board.once_each(level, cells).count();
    if (std::holds_alternative<Target::Treasures>(target.what)) {
        const std::vector<CellSet>& all = level.treasures();
        return static_cast<int>(std::count_if(all.begin(), all.end(), [&](CellSet each) { return each.meets(cells); }));
    }
    if (!std::holds_alternative<Target::Jelly>(target.what)) return cells.count();
    int layers = 0;
    for (const Position at : CellWalk(cells)) layers += layers_of(board.cell(at).floor);
    return layers;
}

void set_target(const Level& level, TargetCounts& left, std::size_t place, int now, Wave* wave) {
    if (wave != nullptr && now < left[place]) {
        wave->collected.resize(level.spec().goal.targets.size());
        wave->collected[place] = left[place] - now;
    }
    left[place] = static_cast<std::uint16_t>(now);
}

}  // namespace

void collect(const Level& level, const Board& board, const Harvest& harvest, TargetCounts& left, Wave* wave) {
    if (harvest.blocks.empty() && harvest.generators.empty() && harvest.changed == Changed::blocks) return;
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (unsigned rest = ((1U << targets.size()) - 1) & ~level.all_targets(); rest != 0; rest &= rest - 1) {
        const int place = __builtin_ctz(rest);
        int found = harvest.blocks[place] + harvested_layers(harvest, targets[place]);
        if (!harvest.generators.empty()) found += delivered(level, board, harvest.generators, place);
        set_target(level, left, place, std::max(left[place] - found, 0), wave);
    }
}

[[gnu::noinline]] void recount(const Level& level, const Board& board, Changed changed, TargetCounts& left,
                               Wave* wave) {
    with_best_lanes([&](const auto&) {
        for (unsigned rest = level.all_targets(); rest != 0; rest &= rest - 1) {
            const int place = __builtin_ctz(rest);
            const Target& target = level.spec().goal.targets[place];
            if (changed >= moved_by(target)) set_target(level, left, place, left_on_board(level, board, target), wave);
        }
    });
}

}  // namespace match3
