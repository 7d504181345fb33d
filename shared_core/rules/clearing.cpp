#include "clearing.hpp"

#include <algorithm>

namespace match3 {

CellSet take_hits(const Level& level, Board& board, CellSet blocks, Wave* wave) {
    CellSet cleared = blocks;
    for (const Position at : blocks&(board.locks() | board.with_trait(trait::layered))) {
        Cell cell = board.cell(at);
        if (cell.cover == Cover::lock) {
            board.unlock(level, at);
        } else if (--cell.counter > 0) {
            board.put(level, at, cell);
        } else {
            continue;
        }
        cleared.remove(at);
        if (wave != nullptr) wave->changed.push_back({at, board.cell(at)});
    }
    return cleared;
}

int wear_jelly(Board& board, CellSet hit, CellSet cleared, Wave* wave) {
    if (board.jelly().empty()) return 0;
    const CellSet worn = board.jelly() & ((cleared - board.with_trait(trait::layered)) | (hit & board.empty_cells()));
    for (const Position at : worn) {
        board.thin_jelly(at);
        if (wave != nullptr) wave->changed.push_back({at, Cell{.floor = board.cell(at).floor}});
    }
    return worn.count();
}

void collect(const Level& level, const Board& board, CellSet cleared, int jelly, TargetCounts& left, Wave* wave) {
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (left[i] == 0) continue;
        const bool is_jelly = std::holds_alternative<Target::Jelly>(targets[i].what);
        const int found = is_jelly ? jelly : (board.counting_for(level, targets[i]) & cleared).count();
        const int counted = std::min<int>(found, left[i]);
        left[i] = static_cast<std::uint16_t>(left[i] - counted);
        if (wave == nullptr || counted == 0) continue;
        wave->collected.resize(targets.size());
        wave->collected[i] = counted;
    }
}

std::uint32_t take_effects(const Level& level, const Board& board, CellSet cleared, Cascade& cascade) {
    std::uint32_t multiplier = 1;
    if (!level.uses(trait::notable)) return multiplier;
    for (const Position at : cleared& board.with_trait(trait::notable)) {
        const Profile& profile = level.profile(board.block(at));
        if (profile.multiplier != 0) multiplier = std::min(multiplier * profile.multiplier, max_wave_multiplier);
        cascade.gains.moves += profile.extra_moves;
        cascade.gains.seconds += profile.extra_seconds;
        cascade.gains.attack += profile.attack;
        cascade.cleared_growth = cascade.cleared_growth || profile.behavior == Behavior::growth;
    }
    return multiplier;
}

}  // namespace match3
