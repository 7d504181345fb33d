#include <algorithm>
#include <chrono>
#include <ctime>
#include <numeric>
#include <random>

#include "server/lobby/pairing.hpp"
#include "tools/commands.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;
using server::Pairing;

constexpr int rounds = 9;

struct PairingTime {
    double ms = 0;
    std::size_t pairs = 0;
};

/// The median processor time to queue players with these ratings, who came in the last ten seconds, and to pair all
/// that can be.
PairingTime time_pairing(const std::vector<int>& ratings, int window, int widening) {
    constexpr server::Time now = 10s;
    std::vector<PairingTime> timings;
    for (int round = 0; round < rounds; ++round) {
        const std::clock_t start = std::clock();
        Pairing pairing(window, widening);
        for (std::int64_t i = 0; i < std::ssize(ratings); ++i)
            pairing.add(i, ratings[i], now * i / std::ssize(ratings));
        const std::size_t pairs = pairing.take_pairs(now, ratings.size()).size();
        timings.push_back({1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, pairs});
    }
    std::sort(timings.begin(), timings.end(), [](const PairingTime& a, const PairingTime& b) { return a.ms < b.ms; });
    return timings[rounds / 2];
}

}  // namespace

int bench_pairing(const BenchPairingOptions& options, bool json) {
    std::mt19937 random(1);
    std::normal_distribution<double> skill(1'500, 350);
    std::vector<int> ratings(options.players);
    for (int& rating : ratings) rating = static_cast<int>(skill(random));
    const PairingTime usual = time_pairing(ratings, 100, 25);
    // With no two alike and no window, everybody is compared and nobody leaves.
    std::iota(ratings.begin(), ratings.end(), 0);
    std::shuffle(ratings.begin(), ratings.end(), random);
    const PairingTime worst = time_pairing(ratings, 0, 0);

    Report report;
    report.add("players", "Players", std::int64_t{options.players});
    report.add("pairs", "Pairs", static_cast<std::int64_t>(usual.pairs));
    report.add("ms", "Milliseconds", usual.ms, 2);
    report.add("worst_case_ms", "Milliseconds if no two fit", worst.ms, 2);
    report.print(json);
    return 0;
}

}  // namespace match3::tools
