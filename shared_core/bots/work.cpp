#include "work.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace match3 {
namespace {

/// A figure for each thing that a target could count, of which only the best are needed.
class Jobs {
public:
    void add(int hits) {
        if (hits > 0) hits_[count_++] = hits;
    }

    template <class Order>
    int sum_of_first(int needed, Order order) {
        needed = std::min(needed, count_);
        std::nth_element(hits_.begin(), hits_.begin() + needed, hits_.begin() + count_, order);
        return std::accumulate(hits_.begin(), hits_.begin() + needed, 0);
    }

private:
    std::array<int, max_cells> hits_{};
    int count_ = 0;
};

/// The hits that a cell takes before its floor can lose a layer.
int hits_above_floor(const Level& level, Cell cell) {
    const bool has_layers = cell.block != no_block && level.profile(cell.block).layers != 0;
    return layers_of(cell.cover) + (has_layers ? cell.counter : 0);
}

int hits_to_find(const Level& level, const Board& board, const Treasure& treasure) {
    int hits = 0;
    for (int x = treasure.top_left.x; x <= treasure.bottom_right.x; ++x) {
        for (int y = treasure.top_left.y; y <= treasure.bottom_right.y; ++y) {
            const Cell cell = board.cell({x, y});
            if (layers_of(cell.floor) == 0 || level.spec().terrain.spread_of(kind_of(cell.floor)) != Spread::never)
                continue;
            hits += layers_of(cell.floor) + hits_above_floor(level, cell);
        }
    }
    return hits;
}

int hits_for_cell(const Level& level, Cell cell, const Target& target) {
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) {
        return (covers->kinds >> kind_of(cell.cover) & 1) != 0 ? layers_of(cell.cover) : 0;
    }
    if (std::holds_alternative<Target::Jelly>(target.what)) {
        return jelly_on(cell.floor) != 0 ? 1 + hits_above_floor(level, cell) : 0;
    }
    const auto* floors = std::get_if<Target::Floors>(&target.what);
    if (floors == nullptr || layers_of(cell.floor) == 0 || (floors->kinds >> kind_of(cell.floor) & 1) == 0) return 0;
    const bool wears = level.spec().terrain.spread_of(kind_of(cell.floor)) != Spread::with_matches;
    return wears ? layers_of(cell.floor) + hits_above_floor(level, cell) : 0;
}

bool is_emitted(const Level& level, BlockId block) {
    const LevelSpec& spec = level.spec();
    return spec.rules != first_rules_version &&
           std::any_of(spec.profiles.begin(), spec.profiles.end(),
                       [&](const Profile& each) { return each.emits.block == block && !each.delivers; });
}

int hits_for_blocks(const Level& level, const Board& board, const Target& target) {
    // Each cell of a large block bears its share, in these parts of a hit.
    constexpr int parts = max_cells;
    int sum = 0;
    for (const Position at : board.counting_for(level, target)) {
        const Profile& profile = level.profile(board.block(at));
        // What a generator has put there is work done, and no more to do.
        int hits = is_emitted(level, board.block(at)) ? -1 : hits_above_floor(level, board.cell(at));
        // The ratings of version 1 do not count the locks on a target's blocks.
        if (level.spec().rules == first_rules_version) hits -= layers_of(board.cell(at).cover);
        sum += parts * hits / (profile.width * profile.height);
    }
    return sum / parts;
}

/// In cells, from 1. Through portals, that is the place in its chute.
int progress_at(const Level& level, Position at) {
    const LevelSpec& spec = level.spec();
    const int depth = depth_of(at, spec.terrain.direction, spec.board.width(), spec.board.height());
    if (spec.terrain.portals.empty()) return depth + 1;
    const auto chute = std::find_if(level.chutes().begin(), level.chutes().end(),
                                    [&](const Chute& each) { return each.cells.has(at); });
    const auto link =
        std::find_if(chute->links.begin(), chute->links.end(), [&](const Chute::Link& each) { return each.at == at; });
    return static_cast<int>(link - chute->links.begin()) + 1;
}

}  // namespace

Behavior behavior_of(const Level& level, const Target& target) {
    if (const auto* block = std::get_if<BlockId>(&target.what)) return level.profile(*block).behavior;
    const auto* behavior = std::get_if<Behavior>(&target.what);
    return behavior != nullptr ? *behavior : Behavior::none;
}

int work_left(const Level& level, const Board& board, const Target& target, int left) {
    if (target.counts_blocks()) return hits_for_blocks(level, board, target);
    Jobs jobs;
    if (std::holds_alternative<Target::Treasures>(target.what)) {
        for (const Treasure& treasure : level.spec().terrain.treasures) jobs.add(hits_to_find(level, board, treasure));
    } else {
        for (int x = 0; x < board.width(); ++x) {
            for (int y = 0; y < board.height(); ++y) jobs.add(hits_for_cell(level, board.cell({x, y}), target));
        }
    }
    return jobs.sum_of_first(left, std::less{});
}

int way_made(const Level& level, const Board& board, const Target& target, int left) {
    if (!level.has(Behavior::ingredient) || !target.counts_blocks()) return 0;
    Jobs ways;
    for (const Position at : board.counting_for(level, target)) {
        if (level.profile(board.block(at)).behavior == Behavior::ingredient) ways.add(progress_at(level, at));
    }
    return ways.sum_of_first(left, std::greater{});
}

}  // namespace match3
