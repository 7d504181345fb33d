#include "match3/bots/skill.hpp"

#include "match3/bots/bots.hpp"
#include "match3/bots/thinking.hpp"
#include "prospects.hpp"

namespace match3 {
namespace {

// With no more legal swaps than this, a new board is likely to offer better ones.
constexpr int swaps_worth_a_shuffle = 2;

/// SplitMix64's finalizer, so that neighboring numbers give bits with nothing in common.
std::uint64_t stirred(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

std::vector<Boost> aimed_boosts(const Sight& sight) {
    std::vector<Boost> boosts;
    const auto add = [&](Booster booster, Swap cells) {
        if (sight.standing.boosters[booster] != 0) boosts.emplace_back(booster, cells);
    };
    for (int y = 0; y < sight.board.height(); ++y) {
        for (int x = 0; x < sight.board.width(); ++x) {
            const Position at{x, y};
            add(Booster::hammer, {at, at});
            add(Booster::free_swap, {at, {x + 1, y}});
            add(Booster::free_swap, {at, {x, y + 1}});
            if (x == 0) add(Booster::row, {at, at});
            if (y == 0) add(Booster::column, {at, at});
        }
    }
    return boosts;
}

/// Nothing if none would improve the position.
std::optional<Boost> best_aimed(const Sight& sight, const Game& start) {
    std::optional<Boost> best;
    std::int64_t most = prospects(start);
    Game game = start;
    for (const Boost boost : aimed_boosts(sight)) {
        if (!game.play({.what = boost})) continue;
        if (const std::int64_t value = prospects(game); value > most) {
            best = boost;
            most = value;
        }
        game = start;
    }
    return best;
}

}  // namespace

Swap skilled_swap(const Sight& sight, int skill, std::uint64_t whim) {
    const std::uint64_t bits = stirred(whim);
    // Rounds the skill up or down to one of the three, with the chances that keep its mean.
    const int rounded = skill + static_cast<int>(stirred(bits) % greedy_skill);
    if (rounded >= planner_skill) return planned_swap(sight, bits);
    return rounded >= greedy_skill ? greedy_swap(sight, bits) : RandomBot(bits).choose(sight.legal);
}

std::optional<Boost> booster_to_use(const Sight& sight, std::uint64_t whim) {
    const Standing& standing = sight.standing;
    const LevelSpec& spec = sight.level->spec();
    const bool has_goal = spec.goal.score != 0 || !spec.goal.targets.empty();
    const bool is_met = standing.score >= spec.goal.score && standing.targets_left == TargetCounts{};
    if (standing.boosters.empty() || (has_goal && is_met)) return std::nullopt;

    Seed imagined{};
    for (std::size_t i = 0; i < sizeof whim; ++i) imagined[i] = static_cast<std::uint8_t>(stirred(whim) >> 8 * i);
    const Game start(sight, imagined);
    const auto works = [&](Booster booster) {
        return standing.boosters[booster] != 0 && Game(start).play({.what = Boost(booster)});
    };
    if (works(Booster::starting_specials)) return Boost(Booster::starting_specials);
    if (sight.legal.count() <= swaps_worth_a_shuffle && works(Booster::shuffle)) return Boost(Booster::shuffle);
    if (spec.moves == 0) return best_aimed(sight, start);
    if (standing.moves_left > 1) return std::nullopt;
    return works(Booster::extra_moves) ? Boost(Booster::extra_moves) : best_aimed(sight, start);
}

}  // namespace match3
