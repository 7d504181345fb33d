#include "server/anticheat/evidence.hpp"

#include <gmock/gmock.h>

#include <random>

namespace match3::anticheat {
namespace {

using testing::HasSubstr;

Finding found(Measure measure, int hits, int chances, int detail = 0, PlayerId opponent = {}) {
    Finding finding{.opponent = opponent};
    finding[measure] = {static_cast<std::uint16_t>(hits), static_cast<std::uint16_t>(chances),
                        static_cast<std::uint16_t>(detail)};
    return finding;
}

int games_to_flag(Evidence& evidence, Signal signal, const Finding& finding) {
    for (int games = 1; games <= max_weighed_games; ++games) {
        evidence.add(finding);
        if (evidence.flags(signal)) return games;
    }
    return 0;
}

TEST(Evidence, PlayersAtTheHonestShareAreFlaggedNoMoreOftenThanTheThresholdPromises) {
    // 100 games at a threshold of 3 promise one in 10.
    constexpr int players = 400;
    std::mt19937 dice(1);
    const auto flagged_of = [&](unsigned hits_in_100) {
        int flagged = 0;
        for (int player = 0; player < players; ++player) {
            Evidence evidence({.engine_help = 3});
            for (int game = 0; game < 100 && !evidence.flags(Signal::engine_help); ++game) {
                Finding finding;
                for (int swap = 0; swap < 15; ++swap) finding[Measure::best_wave].add(dice() % 100 < hits_in_100);
                evidence.add(finding);
            }
            flagged += evidence.flags(Signal::engine_help) ? 1 : 0;
        }
        return flagged;
    };
    EXPECT_LE(flagged_of(90), players / 10);
    EXPECT_GT(flagged_of(95), players * 9 / 10);
}

TEST(Evidence, AnHonestPastHidesNothing) {
    const Finding perfect = found(Measure::best_cascade, 15, 15, 1'500);
    Evidence newcomer({});
    Evidence veteran({});
    for (int game = 0; game < 100; ++game) veteran.add(found(Measure::best_cascade, 5, 15, 900));
    EXPECT_EQ(games_to_flag(newcomer, Signal::engine_help, perfect), 10);
    EXPECT_EQ(games_to_flag(veteran, Signal::engine_help, perfect), 10);

    const Explanation explanation = veteran.explain(Signal::engine_help);
    EXPECT_EQ(explanation.sentence,
              "In the last 10 games, 150 of 150 unforced swaps were the best or nearly so by the cascade that could be "
              "seen (100%; up to 90% passes for honest), and the average one was worth 100% of the best.");
    ASSERT_EQ(explanation.points.size(), 110U);
    EXPECT_EQ(explanation.points[99].strength, 0);
    EXPECT_EQ(explanation.points[109].strength, veteran.strength(Signal::engine_help));
    EXPECT_FALSE(veteran.flags(Signal::foresight));
}

TEST(Evidence, NoFewGamesFlagAnybodyHoweverLongTheyAre) {
    Evidence evidence({});
    EXPECT_EQ(games_to_flag(evidence, Signal::foresight, found(Measure::lucky, 200, 200)), 4);
}

TEST(Evidence, ThresholdsAndHonestSharesAreTheOperators) {
    const Finding finding = found(Measure::hasty, 3, 5);
    Evidence usual({});
    Evidence suspicious({.honest_hasty_percent = 10});
    Evidence eager({.automation = 3, .honest_hasty_percent = 10});
    EXPECT_EQ(games_to_flag(usual, Signal::automation, finding), 0);
    EXPECT_EQ(games_to_flag(suspicious, Signal::automation, finding), 5);
    EXPECT_EQ(games_to_flag(eager, Signal::automation, finding), 3);
}

TEST(Evidence, ThrownGamesAddUpOnlyWithinAPair) {
    Evidence evidence({});
    for (std::uint8_t stranger = 1; stranger < 100; ++stranger)
        evidence.add(found(Measure::thrown, 1, 1, 1, {stranger}));
    EXPECT_EQ(evidence.strength(Signal::win_trading), 0);

    const PlayerId partner{200};
    EXPECT_EQ(games_to_flag(evidence, Signal::win_trading, found(Measure::thrown, 1, 1, 1, partner)), 15);
    const Explanation explanation = evidence.explain(Signal::win_trading);
    EXPECT_EQ(explanation.opponent, partner);
    EXPECT_EQ(explanation.points.front().game, 99);
    EXPECT_THAT(explanation.sentence,
                HasSubstr("in 15 of 15 (100%; up to 35% passes for honest), and this player won 15"));
}

TEST(Evidence, WithNoGamesEverySignalSaysSo) {
    const Evidence evidence({});
    for (const Signal signal : all_signals) {
        EXPECT_EQ(evidence.strength(signal), 0);
        EXPECT_THAT(evidence.explain(signal).sentence, HasSubstr("No examined game"));
    }
}

TEST(Finding, IsReadBackByEarlierAndLaterReleases) {
    Finding finding = found(Measure::thrown, 1, 1, 1, {7, 8});
    finding[Measure::best_wave] = {199, 200, 19'999};
    const std::string bytes = encode(finding);
    EXPECT_EQ(decode_finding(bytes), finding);
    EXPECT_EQ(decode_finding(bytes + "abcdef"), finding);
    finding[Measure::thrown] = {};
    EXPECT_EQ(decode_finding(bytes.substr(0, bytes.size() - 1)), finding);
    EXPECT_TRUE(decode_finding("").empty());
}

}  // namespace
}  // namespace match3::anticheat
