#include "targets.hpp"

#include <algorithm>

namespace match3 {
namespace {

int sum_of_kinds(const std::array<std::uint8_t, max_kinds + 1>& counts, std::uint8_t kinds) {
    int sum = 0;
    for (unsigned rest = kinds; rest != 0; rest &= rest - 1) sum += counts[__builtin_ctz(rest)];
    return sum;
}

int harvested(const Level& level, const Board& board, const Harvest& harvest, const Target& target) {
    if (const auto* floors = std::get_if<Target::Floors>(&target.what))
        return sum_of_kinds(harvest.floors, floors->kinds);
    if (const auto* covers = std::get_if<Target::Covers>(&target.what))
        return sum_of_kinds(harvest.covers, covers->kinds);
    if (std::holds_alternative<Target::Jelly>(target.what)) return harvest.jelly;
    if (std::holds_alternative<Target::Treasures>(target.what)) return harvest.treasures;
    int found = (board.counting_for(level, target) & harvest.blocks).count();
    for (const Position at : harvest.generators) {
        const Profile& generator = level.profile(board.block(at));
        if (generator.delivers && counts_for(level, generator.emits.block, target)) {
            found += static_cast<int>(generator.emit_count);
        }
    }
    return found;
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

bool counts_for(const Level& level, BlockId block, const Target& target) {
    if (const auto* color = std::get_if<Color>(&target.what)) return level.profile(block).color == *color;
    if (const auto* kind = std::get_if<BlockId>(&target.what)) return block == *kind;
    const auto* behavior = std::get_if<Behavior>(&target.what);
    return behavior != nullptr && level.profile(block).behavior == *behavior;
}

void collect(const Level& level, const Board& board, const Harvest& harvest, TargetCounts& left, Wave* wave) {
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (left[i] == 0 || targets[i].all) continue;
        set_target(level, left, i, std::max(left[i] - harvested(level, board, harvest, targets[i]), 0), wave);
    }
}

void recount(const Level& level, const Board& board, TargetCounts& left, Wave* wave) {
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i].all) set_target(level, left, i, left_on_board(level, board, targets[i]), wave);
    }
}

}  // namespace match3
