// The figures that these print are in docs/experiments.md.

#include "server/tuning/comparison.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

namespace match3::server::tuning {
namespace {

constexpr int simulated_tests = 1'000;
constexpr int days_looked_at = 30;

struct SimulatedArm {
    int players = 1'000;
    double win_rate = 0.5;
};

/// An experiment whose players join evenly over the days, with the measures of a game that has two items.
class SimulatedTest {
public:
    SimulatedTest(std::vector<SimulatedArm> arms, int seed)
        : arms_(std::move(arms)), bits_(seed), measures_(5, std::vector<Sample>(arms_.size())) {}

    const std::vector<std::vector<Sample>>& after_day(int day) {
        for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
            while (measures_[0][arm].players < arms_[arm].players * day / days_looked_at) add_player(arm);
        }
        return measures_;
    }

private:
    double draw() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }

    /// One in twenty spends coins, and a few of those a hundred times what most do.
    void add_player(std::size_t arm) {
        const double keenness = draw();
        measures_[0][arm].add(draw() < arms_[arm].win_rate ? 1 : 0);
        measures_[1][arm].add(keenness > 0.65 ? 1 : 0);
        measures_[2][arm].add(std::floor(-12 * std::log(1 - keenness)));
        measures_[3][arm].add(keenness > 0.95 ? 30 * std::floor(std::pow(1 - draw(), -0.7)) : 0);
        measures_[4][arm].add(keenness > 0.8 ? std::floor(4 * draw()) : 0);
    }

    std::vector<SimulatedArm> arms_;
    std::mt19937_64 bits_;
    std::vector<std::vector<Sample>> measures_;
};

bool declares_any(const std::vector<std::vector<Sample>>& measures) {
    return std::ranges::any_of(compare_arms(measures),
                               [](const auto& row) { return std::ranges::any_of(row, &Difference::is_found); });
}

bool ordinary_interval_declares(const std::vector<Sample>& arms) {
    const auto variance = [](const Sample& arm) {
        return arm.mean() * (1 - arm.mean()) / static_cast<double>(arm.players);
    };
    return std::abs(arms[1].mean() - arms[0].mean()) > 1.96 * std::sqrt(variance(arms[0]) + variance(arms[1]));
}

TEST(Comparison, WithNoRealDifferenceFewerThanOneTestInTwentyEverDeclaresOne) {
    const std::vector<std::vector<SimulatedArm>> splits{{{1'000}, {1'000}}, {{1'600}, {200}, {200}}};
    for (const auto& arms : splits) {
        int declared = 0;
        int fooled = 0;
        for (int seed = 0; seed < simulated_tests; ++seed) {
            SimulatedTest test(arms, seed);
            bool ever = false;
            bool ever_fooled = false;
            for (int day = 1; day <= days_looked_at; ++day) {
                const auto& measures = test.after_day(day);
                ever = ever || declares_any(measures);
                ever_fooled = ever_fooled || ordinary_interval_declares(measures[0]);
            }
            declared += ever ? 1 : 0;
            fooled += ever_fooled ? 1 : 0;
        }
        std::cout << arms.size() << " arms: " << declared << " declared a difference; an ordinary interval, " << fooled
                  << "\n";
        EXPECT_LE(declared, simulated_tests / 20);
        EXPECT_GT(fooled, simulated_tests / 5) << "daily looks must be a real danger here";
    }
}

TEST(Comparison, TenPointsOfWinRateAreFoundInFourRunsOfFiveWithAThousandPlayersAnArm) {
    int found = 0;
    int found_at_last_look = 0;
    int ever_missed = 0;
    for (int seed = 0; seed < simulated_tests; ++seed) {
        // Around a half, where it is hardest.
        SimulatedTest test({{1'000, 0.45}, {1'000, 0.55}}, simulated_tests + seed);
        Difference win_rate;
        bool ever = false;
        bool missed = false;
        for (int day = 1; day <= days_looked_at; ++day) {
            win_rate = compare_arms(test.after_day(day))[0][0];
            ever = ever || win_rate.comparison == Comparison::higher;
            if (win_rate.comparison != Comparison::too_few_players)
                missed = missed || win_rate.low > 0.1 || win_rate.high < 0.1;
        }
        found += ever ? 1 : 0;
        found_at_last_look += win_rate.comparison == Comparison::higher ? 1 : 0;
        ever_missed += missed ? 1 : 0;
    }
    std::cout << found << " found it, " << found_at_last_look << " at the last look; " << ever_missed
              << " ever had an interval without the truth\n";
    EXPECT_GE(found_at_last_look, simulated_tests * 4 / 5);
    EXPECT_LE(ever_missed, simulated_tests / 40);
}

TEST(Comparison, ThereIsNoIntervalWithFewPlayersAndNoCertaintyWithoutVariance) {
    const auto between = [](std::int64_t players, double control, double other) {
        std::vector<std::vector<Sample>> measures(1, std::vector<Sample>(2));
        measures[0][0].add(control, players);
        measures[0][1].add(other, players);
        return compare_arms(measures)[0][0];
    };
    EXPECT_EQ(between(0, 0, 1).comparison, Comparison::too_few_players);
    EXPECT_EQ(between(least_players_to_compare - 1, 0, 1).comparison, Comparison::too_few_players);
    EXPECT_EQ(between(least_players_to_compare, 0, 1).comparison, Comparison::higher);
    EXPECT_EQ(between(least_players_to_compare, 1, 0).comparison, Comparison::lower);
    const Difference none = between(least_players_to_compare, 0, 0);
    EXPECT_EQ(none.comparison, Comparison::too_early);
    EXPECT_GT(none.high, 0.05);
}

TEST(Split, IsOffWhenAnArmLosesPlayersAndHardlyEverByChance) {
    const auto alarms = [](int kept_of_ten) {
        int count = 0;
        for (int seed = 0; seed < simulated_tests; ++seed) {
            std::mt19937_64 bits(seed);
            std::array<ArmSize, 2> arms{{{3}, {1}}};
            bool ever = false;
            for (int player = 1; player <= 100 * days_looked_at && !ever; ++player) {
                const std::uint64_t drawn = bits() % 40;
                if (drawn >= 10) ++arms[0].players;
                if (drawn < static_cast<std::uint64_t>(kept_of_ten)) ++arms[1].players;
                ever = player % 100 == 0 && split_is_off(arms);
            }
            count += ever ? 1 : 0;
        }
        return count;
    };
    EXPECT_LE(alarms(10), 3);
    EXPECT_GE(alarms(7), simulated_tests * 9 / 10);
    EXPECT_FALSE(split_is_off(std::array<ArmSize, 2>{{{1}, {1}}}));
}

}  // namespace
}  // namespace match3::server::tuning
