// MATCH3_SIM_SEEDS sets how many seeds run, and MATCH3_SIM_SEED runs just one.

#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

#include "tests/sim/competition_simulation.hpp"
#include "tests/sim/lost_history.hpp"
#include "tests/sim/wallet_simulation.hpp"

namespace match3::server {
namespace {

// So that two cores share the seeds.
constexpr int shares = 2;

std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::stoull(text) : otherwise;
}

/// Names the seed also if the process dies of a broken invariant.
void run(std::uint64_t seed, Findings& findings, decltype(simulate)* story = simulate) {
    static std::string way_to_repeat;
    way_to_repeat = "MATCH3_SIM_SEED=" + std::to_string(seed) + " repeats it\n";
    std::signal(SIGABRT, [](int) { std::ignore = write(STDERR_FILENO, way_to_repeat.data(), way_to_repeat.size()); });
    try {
        story(seed, findings);
    } catch (const std::exception& failure) {
        findings.expect(false, failure.what());
    }
    EXPECT_EQ(findings.fault, "") << way_to_repeat;
}

void expect_all_tried(const Findings& findings) {
    for (const auto& [what, count] : findings.counts) {
        std::cout << count << " " << what << "\n";
        EXPECT_GT(count, 0) << "the simulation never tried this: " << what;
    }
}

class Simulation : public testing::TestWithParam<int> {};

TEST_P(Simulation, NoMoveIsLostOrDoubledWhateverFails) {
    Findings findings;
    if (const std::uint64_t seed = setting("MATCH3_SIM_SEED", 0)) return run(seed, findings);
    const std::uint64_t share = setting("MATCH3_SIM_SEEDS", 600) / shares;
    for (std::uint64_t seed = GetParam() * share + 1; seed <= (GetParam() + 1) * share; ++seed) {
        run(seed, findings);
        if (HasFailure()) return;
    }
    expect_all_tried(findings);
    EXPECT_EQ(findings.counts.size(), 38U) << "some kind of trouble never came up";
}

TEST_P(Simulation, PrizesArePaidOnceAndToTheRightPlayers) {
    Findings findings;
    if (const std::uint64_t seed = setting("MATCH3_SIM_SEED", 0)) return run(seed, findings, simulate_competitions);
    const std::uint64_t share = setting("MATCH3_SIM_SEEDS", 600) / shares / 20;
    for (std::uint64_t seed = GetParam() * share + 1; seed <= (GetParam() + 1) * share; ++seed) {
        run(seed, findings, simulate_competitions);
        if (HasFailure()) return;
    }
    expect_all_tried(findings);
}

TEST_P(Simulation, NoItemIsLostOrDoubledWhateverFails) {
    Findings findings;
    if (const std::uint64_t seed = setting("MATCH3_SIM_SEED", 0)) return run(seed, findings, simulate_wallets);
    const std::uint64_t share = setting("MATCH3_SIM_SEEDS", 600) / shares / 6;
    for (std::uint64_t seed = GetParam() * share + 1; seed <= (GetParam() + 1) * share; ++seed) {
        run(seed, findings, simulate_wallets);
        if (HasFailure()) return;
    }
    expect_all_tried(findings);
}

TEST_P(Simulation, LostHistoryIsNoticedAndTheFeedSkipsNothing) {
    Findings findings;
    if (const std::uint64_t seed = setting("MATCH3_SIM_SEED", 0)) return run(seed, findings, simulate_lost_history);
    const std::uint64_t share = setting("MATCH3_SIM_SEEDS", 600) / shares / 6;
    for (std::uint64_t seed = GetParam() * share + 1; seed <= (GetParam() + 1) * share; ++seed) {
        run(seed, findings, simulate_lost_history);
        if (HasFailure()) return;
    }
    expect_all_tried(findings);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Simulation, testing::Range(0, shares));

TEST(SimulationSeed, GivesTheSameRunEveryTime) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Findings first;
        Findings second;
        simulate(seed, first);
        simulate(seed, second);
        EXPECT_EQ(first.counts, second.counts);
    }
}

}  // namespace
}  // namespace match3::server
