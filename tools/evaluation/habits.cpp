#include "tools/evaluation/habits.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "match3/bots/bots.hpp"
#include "match3/bots/thinking.hpp"
#include "server/anticheat/examination.hpp"
#include "server/anticheat/pace.hpp"

namespace match3::tools {
namespace {

using anticheat::worth;

constexpr double usual_legal_swaps = 15;
constexpr double hint_shows_after_ms = 6'000;
constexpr double takes_a_hammer = 0.05;

Seed imagine(Dice& dice) {
    Seed seed{};
    for (std::uint64_t bits = dice.bits(), i = 0; i < 8; ++i) seed[i] = static_cast<std::uint8_t>(bits >> 8 * i);
    return seed;
}

/// One of the best, or else the better of two of the rest.
Swap weigh_up(const Sight& sight, bool finds_best, bool reads_cascades, Dice& dice) {
    std::vector<Preview> swaps = preview_swaps(sight, imagine(dice), distance_to_goal);
    const auto value = [=](const Preview& each) { return worth(reads_cascades ? each.cascade : each.first_wave); };
    const auto less = [&](const Preview& a, const Preview& b) { return value(a) < value(b); };
    const std::int64_t most = value(*std::max_element(swaps.begin(), swaps.end(), less));
    const Swap any = swaps[dice.below(swaps.size())].swap;
    std::erase_if(swaps, [&](const Preview& each) { return (value(each) == most) != finds_best; });
    if (swaps.empty()) return any;
    const Preview& first = swaps[dice.below(swaps.size())];
    return std::max(first, swaps[dice.below(swaps.size())], less).swap;
}

Swap find_worst_swap(const Sight& sight, Dice& dice) {
    const std::vector<Preview> swaps = preview_swaps(sight, imagine(dice));
    const auto less = [](const Preview& a, const Preview& b) { return worth(a.cascade) < worth(b.cascade); };
    return std::min_element(swaps.begin(), swaps.end(), less)->swap;
}

Swap foreseen_swap(const Game& game, Seat seat) {
    const GameTime time = std::max(game.time(seat), game.standing(seat).settled);
    Swap best = game.legal(seat).nth(0);
    std::int64_t most = INT64_MIN;
    for (const Swap swap : game.legal(seat).list()) {
        Game ahead = game;
        const auto outcome = ahead.play({seat, time, swap});
        if (!outcome) continue;
        const TargetCounts& left = ahead.standing(seat).targets_left;
        const std::int64_t value = worth({outcome->points, -std::accumulate(left.begin(), left.end(), 0)});
        if (value > most) best = swap;
        most = std::max(most, value);
    }
    return best;
}

Swap run_program(Program program, const Game& game, Seat seat, Dice& dice) {
    switch (program) {
        case Program::greedy: return greedy_swap(game.sight(seat), dice.bits());
        case Program::solver: return weigh_up(game.sight(seat), true, true, dice);
        case Program::planner: return planned_swap(game.sight(seat), dice.bits());
        case Program::leaked_seed: return foreseen_swap(game, seat);
        case Program::worst_swap: return find_worst_swap(game.sight(seat), dice);
        case Program::any_swap: break;
    }
    return RandomBot(dice.bits()).choose(game.legal(seat));
}

double think(const Habits& habits, const Game& game, Seat seat, bool was_there, Dice& dice) {
    switch (habits.timing) {
        case Timing::instant: return dice.between(20, 120);
        case Timing::fixed: return habits.median_thought_ms + dice.between(0, 60);
        case Timing::jittered: return dice.between(1'000, 3'000);
        case Timing::human: break;
    }
    if (game.deadline(seat) && dice.chance(habits.plans_ahead / (was_there ? 1 : 3))) return 0;
    const double scarcity = usual_legal_swaps / game.legal(seat).count();
    return habits.median_thought_ms * std::pow(scarcity, habits.slowed_by_scarcity) *
           std::exp(habits.spread * dice.normal());
}

GameTime milliseconds(double count) {
    return GameTime(std::llround(count));
}

}  // namespace

double Dice::normal() {
    const double radius = std::sqrt(-2 * std::log(1 - between(0, 1)));
    return radius * std::cos(between(0, 2 * std::numbers::pi));
}

Habits honest_habits(double finds_best, Dice& dice) {
    return {.finds_best = finds_best,
            .reads_cascades = dice.chance(0.5),
            .takes_hint = finds_best < 0.5 ? dice.between(0, 0.4) : 0,
            .median_thought_ms = 800 * std::pow(5, dice.between(0, 1)),
            .spread = dice.between(0.25, 0.7),
            .slowed_by_scarcity = dice.between(0, 0.8),
            .plans_ahead = dice.between(0, finds_best),
            .walks_away = dice.between(0, 0.1),
            .sore_loser = dice.chance(0.2)};
}

Play choose_play(const Habits& habits, const Game& game, Seat seat, const SwapSet& legal_before, Dice& dice) {
    const bool aided = dice.chance(habits.uses_program);
    if (!aided && game.mode() == Mode::campaign && dice.chance(habits.takes_hint)) {
        return {hint(game.legal(seat), checksum(game.board(seat).grid())),
                milliseconds(hint_shows_after_ms + dice.between(500, 1'000))};
    }
    const Swap swap = aided ? run_program(habits.program, game, seat, dice)
                            : weigh_up(game.sight(seat), dice.chance(habits.finds_best), habits.reads_cascades, dice);
    const bool was_there = anticheat::holds(legal_before, swap);
    const GameTime thought = milliseconds(think(habits, game, seat, was_there, dice));
    if (game.standing(seat).boosters[Booster::hammer] != 0 && dice.chance(takes_a_hammer)) {
        return {Boost(Booster::hammer, swap), thought};
    }
    return {swap, thought};
}

}  // namespace match3::tools
