#include "match3/bots/thinking.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "prospects.hpp"
#include "work.hpp"

namespace match3 {
namespace {

/// Every swap gets a few tries, and the most promising get more.
struct Round {
    std::size_t swaps;
    int tries;
};
constexpr Round rounds[] = {{SIZE_MAX, 2}, {6, 3}, {3, 5}};

Seed imagine(std::uint64_t whim, int attempt) {
    Seed seed;
    seed.fill(static_cast<std::uint8_t>(0x80 + attempt));
    for (int i = 0; i < 8; ++i) seed[i] = static_cast<std::uint8_t>(whim >> 8 * i);
    return seed;
}

struct Candidate {
    Swap swap;
    std::int64_t total = 0;
};

/// Two specials go off where the swap ends, so they make two swaps.
std::vector<Candidate> candidates_in(const Sight& sight) {
    std::vector<Candidate> candidates;
    for (const Swap swap : sight.legal.list()) {
        candidates.push_back({swap});
        if (!swap.is_tap() && sight.board.is(swap.from, trait::special) && sight.board.is(swap.to, trait::special)) {
            candidates.push_back({{swap.to, swap.from}});
        }
    }
    return candidates;
}

}  // namespace

int distance_to_goal(const Level& level, const Board& board, const TargetCounts& targets_left) {
    if (level.spec().rules == first_rules_version) return std::accumulate(targets_left.begin(), targets_left.end(), 0);
    constexpr int for_a_count = 2;
    // More than an ingredient can lose by leaving at the end of the longest way.
    constexpr int for_an_ingredient = max_cells;
    int distance = 0;
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const int left = targets_left[i];
        if (left == 0) continue;
        distance += left * (behavior_of(level, targets[i]) == Behavior::ingredient ? for_an_ingredient : for_a_count);
        if (std::holds_alternative<Color>(targets[i].what)) continue;
        distance += work_left(level, board, targets[i], left) - way_made(level, board, targets[i], left);
    }
    return distance;
}

Swap greedy_swap(const Sight& sight, std::uint64_t whim) {
    const Seed imagined = imagine(whim, 0);
    const int count = sight.legal.count();
    const auto first = static_cast<int>((whim >> 32) * count >> 32);
    Swap best;
    Board board = sight.board;
    std::tuple<int, std::uint32_t> most{INT32_MIN, 0};
    for (int i = 0; i < count; ++i) {
        const Swap swap = sight.legal.nth((first + i) % count);
        const Standing after = after_first_wave(sight, swap, imagined,
                                                sight.level->spec().rules != first_rules_version ? &board : nullptr);
        const std::tuple gain(-distance_to_goal(*sight.level, board, after.targets_left), after.score);
        if (gain > most) best = swap;
        most = std::max(most, gain);
    }
    return best;
}

Swap planned_swap(const Sight& sight, std::uint64_t whim) {
    std::vector<Candidate> candidates = candidates_in(sight);
    Game game(sight, Seed{});
    int attempt = 0;
    for (const auto& [swaps, tries] : rounds) {
        candidates.resize(std::min(candidates.size(), swaps));
        for (int i = 0; i < tries && candidates.size() > 1; ++i) {
            // All meet the same new pieces, so that luck cancels out between them.
            const Game start(sight, imagine(whim, attempt++));
            for (Candidate& candidate : candidates) {
                game = start;
                MATCH3_CHECK(game.play({.what = candidate.swap}));
                candidate.total += prospects(game);
            }
        }
        std::stable_sort(candidates.begin(), candidates.end(), [](auto& a, auto& b) { return a.total > b.total; });
    }
    return candidates.front().swap;
}

}  // namespace match3
