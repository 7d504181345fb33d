#include "targets.hpp"

#include <algorithm>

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

int left_on_board(const Level& level, const Board& board, const Target& target) {
    const CellSet cells = board.counting_for(level, target);
    if (target.counts_blocks()) return board.once_each(level, cells).count();
    if (std::holds_alternative<Target::Treasures>(target.what)) {
        const std::vector<CellSet>& all = level.treasures();
        return static_cast<int>(std::count_if(all.begin(), all.end(), [&](CellSet each) { return each.meets(cells); }));
    }
    if (!std::holds_alternative<Target::Jelly>(target.what)) return cells.count();
    int layers = 0;
    for (const Position at : cells) layers += layers_of(board.cell(at).floor);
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
    std::array<int, max_targets> found{};
    unsigned served = 0;
    const auto count = [&](BlockId block, int how_many) {
        served |= level.targets_of(block);
        for (unsigned rest = level.targets_of(block); rest != 0; rest &= rest - 1)
            found[__builtin_ctz(rest)] += how_many;
    };
    for (const Position at : harvest.blocks) count(board.block(at), 1);
    for (const Position at : harvest.generators) {
        const Profile& generator = level.profile(board.block(at));
        if (generator.delivers) count(generator.emits.block, static_cast<int>(generator.emit_count));
    }
    if (served == 0 && !harvest.has_layers) return;

    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (left[i] == 0 || targets[i].all) continue;
        set_target(level, left, i, std::max(left[i] - found[i] - harvested_layers(harvest, targets[i]), 0), wave);
    }
}

void recount(const Level& level, const Board& board, TargetCounts& left, Wave* wave) {
    for (unsigned rest = level.all_targets(); rest != 0; rest &= rest - 1) {
        const int place = __builtin_ctz(rest);
        set_target(level, left, place, left_on_board(level, board, level.spec().goal.targets[place]), wave);
    }
}

}  // namespace match3
