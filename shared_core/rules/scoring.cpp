#include "scoring.hpp"

#include <algorithm>
#include <numeric>

namespace match3 {
namespace {

std::uint32_t add_points(Standing& standing, std::uint64_t points) {
    const auto taken = static_cast<std::uint32_t>(std::min<std::uint64_t>(points, max_score - standing.score));
    standing.score += taken;
    return taken;
}

std::uint32_t stars_for(const Goal& goal, std::uint32_t score) {
    const auto missed = std::count_if(goal.stars.begin(), goal.stars.end(), [&](auto mark) { return score < mark; });
    return std::max(max_stars - static_cast<int>(missed), 1);
}

}  // namespace

Standing first_standing(const Level& level, const Boosters& granted) {
    const LevelSpec& spec = level.spec();
    Standing standing{.moves_left = spec.moves != 0 ? spec.moves : max_moves_per_game};
    for (std::size_t i = 0; i < spec.goal.targets.size(); ++i) {
        standing.targets_left[i] = static_cast<std::uint16_t>(spec.goal.targets[i].count);
    }
    for (const Booster booster : all_boosters) standing.boosters[booster] = spec.boosters[booster] + granted[booster];
    return standing;
}

void add_moves(const Level& level, Standing& standing, std::uint32_t moves) {
    if (level.spec().moves == 0) return;
    standing.moves_left = std::min(standing.moves_left + moves, max_moves_per_game - standing.moves);
}

std::uint32_t credit(const Level& level, std::span<Standing> standings, Seat seat, const Gains& gains) {
    Standing& own = standings[seat];
    if (gains.moves != 0) add_moves(level, own, gains.moves);
    for (Standing& other : standings) {
        if (&other != &own) other.score -= std::min(other.score, gains.attack);
    }
    return add_points(own, gains.points);
}

std::uint32_t credit_moves_left(const Level& level, Standing& standing) {
    if (level.spec().moves == 0) return 0;
    return add_points(standing, std::uint64_t{standing.moves_left} * level.spec().goal.move_bonus);
}

bool meets_goal(const Level& level, const Standing& standing) {
    const TargetCounts& left = standing.targets_left;
    return standing.score >= level.spec().goal.score && std::accumulate(left.begin(), left.end(), 0) == 0;
}

SeatResult judge(const Level& level, const Standing& standing, EndReason reason) {
    const bool forfeit =
        reason == EndReason::resigned || reason == EndReason::abandoned || reason == EndReason::counted_down;
    if (forfeit || !meets_goal(level, standing)) return {Verdict::lost, standing.score, standing.moves};
    return {Verdict::won, standing.score, standing.moves, stars_for(level.spec().goal, standing.score)};
}

Ending rank(std::span<const Standing> standings, std::span<const Presence> presences, EndReason reason) {
    std::vector<std::int64_t> merits;
    for (std::size_t seat = 0; seat < standings.size(); ++seat) {
        const std::int64_t score = reason == EndReason::draw_agreed ? 0 : standings[seat].score;
        merits.push_back(presences[seat].forfeited ? -1 : score);
    }
    Ending ending{reason, {}};
    for (std::size_t seat = 0; seat < standings.size(); ++seat) {
        const auto ahead =
            std::count_if(merits.begin(), merits.end(), [&](auto other) { return other > merits[seat]; });
        const bool shares = std::count(merits.begin(), merits.end(), merits[seat]) > 1;
        const Verdict verdict = ahead > 0 ? Verdict::lost : shares ? Verdict::drawn : Verdict::won;
        ending.seats.push_back(
            {verdict, standings[seat].score, standings[seat].moves, 0, static_cast<std::uint32_t>(ahead + 1)});
    }
    return ending;
}

}  // namespace match3
