#include "match3/bots/thinking.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "prospects.hpp"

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
        if (sight.board.is(swap.from, trait::special) && sight.board.is(swap.to, trait::special)) {
            candidates.push_back({{swap.to, swap.from}});
        }
    }
    return candidates;
}

}  // namespace

Swap greedy_swap(const Sight& sight, std::uint64_t whim) {
    const Seed imagined = imagine(whim, 0);
    const int count = sight.legal.count();
    const auto first = static_cast<int>((whim >> 32) * count >> 32);
    Swap best;
    std::tuple<int, std::uint32_t> most{INT32_MIN, 0};
    for (int i = 0; i < count; ++i) {
        const Swap swap = sight.legal.nth((first + i) % count);
        const Standing after = after_first_wave(sight, swap, imagined);
        const std::tuple gain(-std::accumulate(after.targets_left.begin(), after.targets_left.end(), 0), after.score);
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
