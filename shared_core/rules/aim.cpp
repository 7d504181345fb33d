#include "aim.hpp"

#include <algorithm>

namespace match3 {
namespace {

/// The cells whose hit brings the target nearer. An ingredient cannot be hit, but what holds it up can.
CellSet serving(const Level& level, const Board& board, std::size_t place) {
    const Target& target = level.spec().goal.targets[place];
    const CellSet counting = board.counting_for(level, target);
    if (!target.counts_blocks() || std::holds_alternative<Color>(target.what)) return counting;
    CellSet cells = counting;
    for (const Position at : counting& board.with_behavior(level, Behavior::ingredient)) {
        const std::vector<Chute::Link>& links = level.chute_at(at).links;
        for (auto link = links.rbegin(); link->at != at; ++link) cells.add(link->at);
    }
    if (!level.has_generators()) return cells;
    for (const Position at : board.with_trait(trait::layered)) {
        const Profile& profile = level.profile(board.block(at));
        if ((level.targets_of(profile.emits.block) >> place & 1) != 0) cells.add(at);
    }
    return cells;
}

CellSet worth_most(const Level& level, const Board& board, CellSet candidates) {
    CellSet best;
    unsigned most = 0;
    for (const Position at : candidates) {
        const unsigned points = level.summary(board.block(at)).points;
        if (points > most) best = {};
        if (points >= most) best.add(at);
        most = std::max(most, points);
    }
    return best;
}

}  // namespace

CellSet most_useful(const Level& level, const Board& board, const TargetCounts& left, CellSet candidates) {
    // Colors come second, since any match can serve them.
    CellSet for_colors;
    CellSet for_others;
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        CellSet& cells = std::holds_alternative<Color>(targets[i].what) ? for_colors : for_others;
        if (left[i] != 0) cells |= serving(level, board, i);
    }
    for (const CellSet wanted :
         {for_others, for_colors, board.with_trait(trait::special), board.with_trait(trait::layered) | board.locks()}) {
        if (!(candidates & wanted).empty()) return candidates & wanted;
    }
    return level.even_points() && !level.is_elaborate() ? candidates : worth_most(level, board, candidates);
}

}  // namespace match3
