#include <gtest/gtest.h>

#include <algorithm>

#include "match3/bots/bots.hpp"
#include "match3/level_file/level_file.hpp"
#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;

DrawnGame classic(const std::string& keys) {
    return DrawnGame({}, "specials = []\n" + keys);
}

TEST(Ending, AMoveLimitIsPlayedOutEvenOnceTheGoalIsReached) {
    DrawnGame game = classic("moves = 2\ngoal.score = 30");
    game.play_any();
    EXPECT_EQ(game.state(), "playing");
    game.play_any();
    EXPECT_EQ(game.game().ending(),
              (Ending{EndReason::out_of_moves, {{Verdict::won, game.game().standing(0).score, 2, 3}}}));
}

TEST(Ending, TheGoalItselfWinsAndAPointLessLoses) {
    const std::uint32_t score = classic("").play_any().points;
    const auto state_with_goal = [](std::uint32_t goal) {
        DrawnGame game = classic("moves = 1\ngoal.score = " + std::to_string(goal));
        game.play_any();
        return game.state();
    };
    EXPECT_EQ(state_with_goal(score), "out_of_moves, won");
    EXPECT_EQ(state_with_goal(score + 1), "out_of_moves, lost");
}

TEST(Ending, AnEndlessLevelIsWonAsSoonAsItsGoalIsReached) {
    DrawnGame game = classic("goal.score = 500");
    while (game.game().standing(0).score < 500) {
        ASSERT_EQ(game.state(), "playing");
        game.play_any();
    }
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(Ending, ComesAtTenThousandMovesAtTheLatest) {
    DrawnGame game = classic("goal.score = 2_000_000_000");
    for (int move = 0; move < 10'000; ++move) game.play_any();
    EXPECT_EQ(game.state(), "out_of_moves, lost");
}

TEST(Ending, GivingUpLosesWhateverTheScore) {
    for (const auto& [action, state] :
         {std::pair(Action::resign, "resigned, lost"), std::pair(Action::abandon, "abandoned, lost")}) {
        DrawnGame game = classic("moves = 5\ngoal.score = 30");
        game.play_any();
        ASSERT_EQ(game.answer({.what = action}), "accepted");
        EXPECT_EQ(game.state(), state);
        EXPECT_EQ(game.game().number(0), 2);
        EXPECT_EQ(game.answer({.what = action}), "game_over");
    }
}

TEST(Countdown, IsPlayedOutAndThenJudgedByTheScore) {
    DrawnGame idle = classic("seconds = 60\ngoal.score = 30");
    DrawnGame played = idle;
    played.play_any(59'999ms);
    EXPECT_EQ(played.state(), "playing");
    ASSERT_EQ(played.answer({0, 60s, Action::time_passed}), "accepted");
    ASSERT_EQ(idle.answer({0, 60s, Action::time_passed}), "accepted");
    EXPECT_EQ(played.state(), "out_of_time, won");
    EXPECT_EQ(idle.state(), "out_of_time, lost");
    EXPECT_EQ(idle.game().deadline(), std::nullopt);
}

TEST(Countdown, FromItsEndOnlyTimePassedIsAcceptedAndNeverBefore) {
    DrawnGame game = classic("seconds = 60");
    EXPECT_EQ(game.game().deadline(), 60s);
    EXPECT_EQ(game.answer({0, 59'999ms, Action::time_passed}), "too_early");
    EXPECT_EQ(game.answer({0, 60s, game.any_legal()}), "game_over");
    EXPECT_EQ(game.answer({0, 60s, Action::resign}), "game_over");
    EXPECT_EQ(classic("").answer({0, 24h, Action::time_passed}), "too_early");
}

TEST(Countdown, ASwapWaitsForTheOneBeforeToSettle) {
    DrawnGame game = classic("seconds = 60");
    game.play_any();
    const GameTime settled = game.game().standing(0).settled;
    EXPECT_EQ(game.answer({0, settled - 1ms, game.any_legal()}), "too_early");
    EXPECT_EQ(game.answer({0, settled - 1ms, Swap{}}), "not_adjacent");
    EXPECT_EQ(game.answer({0, settled, game.any_legal()}), "accepted");
}

TEST(Countdown, DoesNotRunOnAStoppedClock) {
    Game game(parse_level("seconds = 1", "timed.toml").level, Mode::solo, Seed{}, {}, Clock::stopped);
    EXPECT_TRUE(game.play({0, 1h, game.legal(0).nth(0)}));
    EXPECT_TRUE(game.play({0, 1h, game.legal(0).nth(0)}));
}

TEST(Input, MayShareTheTimeOfTheLastButNotPrecedeIt) {
    DrawnGame game = classic("");
    game.play_any(5s);
    EXPECT_EQ(game.answer({0, 4'999ms, game.any_legal()}), "too_early");
    EXPECT_EQ(game.answer({0, 4'999ms, Action::resign}), "too_early");
    EXPECT_EQ(game.answer({0, 9s, Swap{}}), "not_adjacent");
    EXPECT_EQ(game.answer({0, 5s, game.any_legal()}), "accepted");
}

TEST(Input, NeedsASeat) {
    DrawnGame game = classic("");
    EXPECT_EQ(game.answer({1, 0s, game.any_legal()}), "no_such_seat");
    EXPECT_EQ(game.answer({-1, 0s, Action::resign}), "no_such_seat");
}

TEST(Input, AboutTheLinkOnlyMovesTheTimeOn) {
    DrawnGame game = classic("seconds = 60");
    const Rows dealt = game.board();
    for (const Action action : {Action::left, Action::returned, Action::outage}) {
        EXPECT_EQ(game.answer({0, 3s, action}), "accepted");
    }
    EXPECT_EQ(game.board(), dealt);
    EXPECT_EQ(game.game().number(0), 0);
    EXPECT_EQ(game.game().time(), 3s);
    EXPECT_EQ(game.game().deadline(), 60s);
}

TEST(Diff, KeepsNothingOfTheMoveThatUsedItBefore) {
    RandomBot bot(1);
    Diff reused;
    for (const LevelFile& file : load_levels()) {
        Game game(file.level, Mode::solo, Seed{}, {}, Clock::stopped);
        for (int move = 0; move < 50 && !game.ending(); ++move) {
            const Input input{.what = bot.choose(game.legal(0))};
            Diff fresh;
            ASSERT_TRUE(Game(game).play(input, &fresh));
            ASSERT_TRUE(game.play(input, &reused));
            ASSERT_EQ(reused, fresh) << file.id << ", move " << move;
        }
    }
}

TEST(Hint, IsAlwaysLegal) {
    for (int seed = 0; seed < 20; ++seed) {
        DrawnGame game({}, "width = 12\nheight = " + std::to_string(3 + seed % 10), seed);
        for (int move = 0; move < 100; ++move) {
            const Swap swap = hint(game.game().legal(0), checksum(game.game().board(0).grid()));
            ASSERT_EQ(game.answer(swap.from, swap.to), "accepted") << "seed " << seed << ", move " << move;
        }
    }
}

TEST(RandomBot, ChoosesEachLegalSwapAboutAsOften) {
    const SwapSet legal = DrawnGame({}, "width = 12\nheight = 12").game().legal(0);
    RandomBot bot(1);
    std::vector<Swap> chosen(400 * legal.list().size());
    for (Swap& swap : chosen) swap = bot.choose(legal);
    // Five standard deviations.
    for (const Swap swap : legal.list()) EXPECT_NEAR(static_cast<double>(std::ranges::count(chosen, swap)), 400, 100);
}

}  // namespace
}  // namespace match3
