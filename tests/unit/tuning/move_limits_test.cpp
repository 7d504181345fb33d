#include "server/tuning/move_limits.hpp"

#include <gmock/gmock.h>

#include "match3/bots/skill.hpp"
#include "match3/level_file/level_file.hpp"
#include "tests/unit/tuning/recorded_game.hpp"

namespace match3::server::tuning {
namespace {

const std::string collecting = "goal = { collect = { R = 22 } }\n";

std::shared_ptr<const Level> limited_to(int moves, const std::string& keys) {
    return parse_level("moves = " + std::to_string(moves) + "\n" + keys, "a.toml").level;
}

struct Played {
    std::vector<std::string> replays;
    double win_rate = 0;
};

/// Below the planner's skill, no choice depends on the limit. So the same games under another limit are the truth. With
/// `buys`, each game that runs out gets three more moves, once.
Played play_games(const std::shared_ptr<const Level>& level, int skill, int games, bool buys = false) {
    Played played;
    int wins = 0;
    for (int number = 1; number <= games; ++number) {
        RecordedGame recorded(level, number, {.continue_seconds = buys ? 10U : 0U});
        const Game& game = recorded.game();
        while (!game.ending()) {
            Input input{.what = Action::resign};
            if (!game.offer()) input.what = skilled_swap(game.sight(0), skill, 1'000 * number + game.standing(0).moves);
            if (game.offer() == 1U) input.what = Continue{3};
            MATCH3_CHECK(recorded.play(input));
        }
        played.replays.push_back(recorded.replay());
        wins += recorded.won() ? 1 : 0;
    }
    played.win_rate = static_cast<double>(wins) / games;
    return played;
}

MoveLimitStudy study_of(const std::shared_ptr<const Level>& level, std::vector<std::string> replays, bool plays_on) {
    MoveLimitStudy study(level, std::move(replays), plays_on);
    while (study.work()) continue;
    return study;
}

TEST(MoveLimits, ASmallerLimitWinsTheGamesThatItWouldHaveWon) {
    // A game with only a score to reach goes on to its last move.
    for (const std::string& keys : {collecting, std::string("goal = { score = 900 }\n")}) {
        const auto level = limited_to(16, keys);
        const MoveLimitStudy study = study_of(level, play_games(level, 50, 100).replays, false);
        EXPECT_EQ(study.played_on(), 0U);
        for (const int moves : {8, 12, 15, 16})
            EXPECT_DOUBLE_EQ(study.win_rate_with(moves).value, play_games(limited_to(moves, keys), 50, 100).win_rate);
        EXPECT_LT(study.win_rate_with(8).high, study.win_rate_with(16).low) << keys;
    }
}

TEST(MoveLimits, ABotOfThePlayersSkillPlaysOnFromTheirLosses) {
    const auto level = limited_to(12, collecting);
    for (const int skill : {10, 90}) {
        const MoveLimitStudy study = study_of(level, play_games(level, skill, 400).replays, true);
        EXPECT_NEAR(study.bot_skill(), skill, 25);
        EXPECT_GT(study.win_rate_with(18).low, study.win_rate_with(12).high);
        EXPECT_NEAR(study.win_rate_with(18).value, play_games(limited_to(18, collecting), skill, 400).win_rate, 0.06);
    }
}

TEST(MoveLimits, BoughtMovesCountAsALargerLimit) {
    const auto level = limited_to(12, collecting);
    const Played bought = play_games(level, 50, 100, true);
    const MoveLimitStudy study = study_of(level, bought.replays, true);
    EXPECT_DOUBLE_EQ(study.win_rate_with(12).value, play_games(level, 50, 100).win_rate);
    EXPECT_DOUBLE_EQ(study.win_rate_with(15).value, bought.win_rate);
    EXPECT_GT(bought.win_rate, study.win_rate_with(12).value);
}

TEST(MoveLimits, AResignedGameStaysLostAndADamagedOneIsLeftOut) {
    const auto level = limited_to(12, collecting);
    RecordedGame resigned(level, 1);
    ASSERT_TRUE(resigned.play({.what = Action::resign}));
    const MoveLimitStudy study = study_of(level, {resigned.replay(), "", std::string(300, 'x')}, true);
    EXPECT_EQ(study.games(), 1U);
    EXPECT_EQ(study.played_on(), 0U);
    EXPECT_EQ(study.win_rate_with(32).value, 0);
}

TEST(MoveLimits, OnlyASampleOfManyLossesIsPlayedOn) {
    const std::string keys = "goal = { collect = { R = 12 } }\n";
    const auto level = limited_to(1, keys);
    const MoveLimitStudy study = study_of(level, play_games(level, 100, 600).replays, true);
    EXPECT_EQ(study.played_on(), 400U);
    EXPECT_GT(study.win_rate_with(21).value, 0.9);
}

}  // namespace
}  // namespace match3::server::tuning
