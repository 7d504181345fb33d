#include "server/anticheat/examination.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "match3/bots/bots.hpp"
#include "match3/bots/thinking.hpp"
#include "tools/evaluation/career.hpp"

namespace match3::anticheat {
namespace {

using namespace std::chrono_literals;
using Chooser = Swap (*)(const Game&, Seat);

Swap best(const Game& game, Seat seat) {
    return greedy_swap(game.sight(seat), game.number(seat));
}

Swap hinted(const Game& game, Seat seat) {
    return hint(game.legal(seat), checksum(game.board(seat).grid()));
}

/// A record that a test plays move by move.
class Sitting {
public:
    explicit Sitting(const std::string& level_text, Mode mode = Mode::solo, const Terms& terms = {})
        : level_(parse_level(level_text, "test.toml").level),
          record{.opening = {.mode = mode, .players = std::vector<PlayerId>(seats_in(mode)), .terms = terms}},
          game(start()) {}

    /// Each comes `thought` after the board has settled, or after the waves would have been shown.
    Sitting& play(int moves, Chooser choose, GameTime thought) {
        for (int move = 0; move < moves; ++move) {
            const Seat seat = game.turn() ? game.turn()->seat : 0;
            const GameTime time = std::max(shown_, game.standing(seat).settled) + thought;
            shown_ = time + settle_per_swap + add({seat, time, choose(game, seat)}).waves * settle_per_wave;
        }
        return *this;
    }

    Outcome add(const Input& input) {
        record.inputs.push_back(input);
        return *game.play(input);
    }

    std::vector<Finding> findings(Scope scope = {0b11, true}, Seat resigning = 0) {
        if (!game.ending()) add({resigning, game.time(), Action::resign});
        record.ending = game.ending();
        return *examine(record, level_, scope);
    }
    Count count(Measure measure) { return findings()[0][measure]; }
    std::string fault() { return examine(record, level_, {1}).error(); }

private:
    Game start() {
        record.opening.rules = rules_of(*level_, record.opening.terms);
        for (Seat seat = 0; seat < std::ssize(record.opening.players); ++seat) {
            record.opening.players[seat] = {static_cast<std::uint8_t>(seat + 1)};
            record.nonces.push_back({seat});
        }
        return start_game(record.opening, record.nonces, level_);
    }

    std::shared_ptr<const Level> level_;
    GameTime shown_{};

public:
    Record record;
    Game game;
};

const std::string plain = "specials = []";
const Terms duel{.turns = {.moves = 2, .rounds = 5, .seconds = 30, .misses = 2}};

TEST(Preview, AgreesWithTheRulesOnEveryBuiltInLevel) {
    int deeper = 0;
    for (const LevelFile& file : load_levels()) {
        Game game(file.level, Mode::solo, Seed{1}, {}, Clock::stopped);
        for (int move = 0; move < 12 && !game.ending(); ++move) {
            const Sight sight = game.sight(0);
            const auto previews = preview_swaps(sight, Seed{2});
            ASSERT_EQ(std::ssize(previews), sight.legal.count());
            for (const Preview& preview : previews) {
                const Standing after = after_first_wave(sight, preview.swap, Seed{2});
                const auto total = [](const TargetCounts& left) { return std::reduce(left.begin(), left.end(), 0); };
                ASSERT_EQ(preview.first_wave.points, after.score - sight.standing.score) << file.id;
                ASSERT_EQ(preview.first_wave.targets, total(sight.standing.targets_left) - total(after.targets_left));
                deeper += worth(preview.cascade) > worth(preview.first_wave) ? 1 : 0;
            }
            ASSERT_TRUE(game.play({.what = best(game, 0)}));
        }
    }
    EXPECT_GT(deeper, 100);
}

TEST(Preview, CountsAHitOnALayerAsWorkTowardTheGoal) {
    const auto level = parse_level(R"(specials = []
goal = { treasures = true }
board = """
Y           B           P Y B
B           Y           G P O
R+GRASS2+T1 R+GRASS2+T1 B G G
O           Y           R B P
"""
)",
                                   "test.toml");
    const Game game(level.level, Mode::solo, Seed{});
    const auto gain = [&](GoalDistance distance) {
        const auto previews = preview_swaps(game.sight(0), Seed{}, distance);
        return std::ranges::find(previews, Swap{{2, 2}, {2, 3}}, &Preview::swap)->first_wave.targets;
    };
    EXPECT_EQ(gain(nullptr), 0);
    EXPECT_EQ(gain(distance_to_goal), 2);
}

TEST(Preview, FollowsTheBlocksInSightAndNoNewPiece) {
    // The reds go, and the green above them falls beside the other two. The new pieces would match as well.
    const auto level = parse_level(R"(specials = []
refill = ["O O O", "O O O", "O O O", "O O O", "O O O"]
board = """
Y B P Y B
B Y G P O
R R B G G
O Y R B P
"""
)",
                                   "test.toml");
    const auto previews = preview_swaps(Game(level.level, Mode::solo, Seed{}).sight(0), Seed{});
    const auto reds = std::find_if(previews.begin(), previews.end(), [](const Preview& each) {
        return each.swap == Swap{{2, 2}, {2, 3}};
    });
    ASSERT_NE(reds, previews.end());
    EXPECT_EQ(reds->first_wave.points, 30U);
    EXPECT_EQ(reds->cascade.points, 30U + 2 * 30U);
}

TEST(Examination, CountsBestSwapsAndLeavesOutThoseThatAreHardToMiss) {
    const Count count = Sitting(plain).play(100, best, 1s).count(Measure::best_wave);
    EXPECT_THAT(count.chances, testing::AllOf(testing::Gt(30), testing::Lt(90)));
    EXPECT_EQ(count.hits, count.chances);
    EXPECT_EQ(count.detail, 100 * count.chances);

    const Count careless = Sitting(plain).play(100, hinted, 1s).count(Measure::best_wave);
    EXPECT_LT(careless.hits, careless.chances / 3);
}

Swap tapping(const Game& game, Seat seat) {
    return game.legal(seat).taps.empty() ? best(game, seat) : tap(game.legal(seat).taps.first());
}

TEST(Examination, HoldsNoTapAgainstAPlayer) {
    // Each tap brings more tap specials, at once and in plain sight.
    const std::string fountain = R"(
spawners.TAPS = { "|" = 100 }
board = """
|+TAPS ? ? ? ?
|      ? ? ? ?
|      ? ? ? ?
|      ? ? ? ?
"""
)";
    Finding finding = Sitting(fountain).play(30, tapping, 0s).findings()[0];
    EXPECT_EQ(finding[Measure::hasty].chances, 0);
    EXPECT_EQ(finding[Measure::best_wave].chances, 0);
    EXPECT_EQ(finding[Measure::lucky].chances, 29);

    Finding engine = Sitting("tap = true").play(100, best, 0s).findings()[0];
    EXPECT_GT(engine[Measure::hasty].hits, 10);
    EXPECT_GT(engine[Measure::best_wave].hits, 15);
    EXPECT_EQ(engine[Measure::best_wave].hits, engine[Measure::best_wave].chances);
}

TEST(Examination, CopesWithATargetThatSwapsRaise) {
    const std::string nests = R"(
colors = 4
specials = []
goal = { collect = { EGG = "all" }, score = 1000000 }
board = """
NEST ? ? ? ? NEST
?    ? ? ? ? ?
?    ? ? ? ? ?
?    ? ? ? ? ?
NEST ? ? ? ? NEST
EGG  ? ? ? ? ?
"""
)";
    Sitting sitting(nests);
    while (!sitting.game.ending() && sitting.game.standing(0).moves < 60) sitting.play(1, hinted, 1s);
    const Count count = sitting.count(Measure::best_wave);
    EXPECT_GT(count.chances, 0);
    EXPECT_LE(count.detail, 100 * count.chances);
}

TEST(Examination, PlaysAGameThatTakesGrantsOnALevelOfVersion1) {
    Sitting sitting(plain, Mode::solo, {.takes_grants = true});
    sitting.play(10, best, 1s);
    sitting.add({0, sitting.game.time(), Grant{Booster::row, 1}});
    sitting.add({0, sitting.game.time(), Boost(Booster::row)});
    EXPECT_GT(sitting.play(30, best, 1s).count(Measure::best_wave).hits, 5);
}

TEST(Examination, NoSkillIsLuckierThanChanceButALeakedSeedIs) {
    const std::vector<LevelFile> levels = load_levels();
    const auto luck_of = [&](tools::Program program, int games) {
        std::seed_seq seed{1};
        tools::Dice dice(seed);
        tools::Career career(levels, {.program = program, .uses_program = 1, .median_thought_ms = 1'000}, {}, dice);
        double hits = 0;
        double chances = 0;
        for (int game = 0; game < games; ++game) {
            const Count count = career.next_finding()[Measure::lucky];
            hits += count.hits;
            chances += count.chances;
        }
        return hits / chances;
    };
    EXPECT_NEAR(luck_of(tools::Program::planner, 200), 0.125, 0.02);
    EXPECT_GT(luck_of(tools::Program::leaked_seed, 20), 0.3);
}

TEST(Examination, OnlyAnInstantSwapThatWasNotThereBeforeIsHasty) {
    const Count instant = Sitting(plain).play(100, best, least_reaction - 1ms).count(Measure::hasty);
    EXPECT_EQ(instant.hits, instant.chances);
    EXPECT_THAT(instant.chances, testing::AllOf(testing::Gt(10), testing::Lt(90)));
    EXPECT_EQ(Sitting(plain).play(100, best, least_reaction).count(Measure::hasty), (Count{0, instant.chances}));
}

TEST(Examination, AnOutageGivesTimeToLookThatTheRecordDoesNotShow) {
    Sitting sitting(plain, Mode::timed, {.seconds = 600});
    for (int move = 0; move < 30; ++move) sitting.play(1, best, 0ms).add({0, sitting.game.time(), Action::outage});
    EXPECT_EQ(sitting.count(Measure::hasty), Count{});
}

TEST(Examination, AFixedDelayIsEvenUnlessItIsTheWaitForAHint) {
    const Count fixed = Sitting(plain, Mode::campaign).play(100, hinted, 2s).count(Measure::even);
    EXPECT_GT(fixed.chances, 10);
    EXPECT_EQ(fixed.hits, fixed.chances);
    EXPECT_TRUE(Sitting(plain, Mode::campaign).play(100, hinted, 7s).findings()[0].empty());
    EXPECT_GT(Sitting(plain, Mode::daily).play(100, hinted, 7s).count(Measure::even).hits, 10);
}

TEST(Examination, ALevelThatListsItsRefillsCanBeLearnedAndShowsNothing) {
    const std::string level = "specials = []\nrefill = ['R', 'G', 'B', 'R', 'G', 'B', 'R', 'G']\n";
    EXPECT_TRUE(Sitting(level).play(20, best, 0ms).findings()[0].empty());
}

TEST(Examination, ComparesABoundedSampleOfALongGame) {
    const int chances = Sitting(plain).play(3'000, hinted, 1s).count(Measure::lucky).chances;
    EXPECT_THAT(chances, testing::AllOf(testing::Ge(160), testing::Le(max_compared_swaps)));
}

TEST(Examination, KeepsADuelsSeatsApartAndLeavesOutThoseBeyondItsScope) {
    Sitting sitting(plain, Mode::duel, duel);
    const Chooser only_seat_1_tries = [](const Game& game, Seat seat) {
        return (seat == 1 ? best : hinted)(game, seat);
    };
    while (!sitting.game.ending()) sitting.play(1, only_seat_1_tries, 1s);
    const auto both = sitting.findings();
    EXPECT_EQ(both[1][Measure::best_wave].hits, both[1][Measure::best_wave].chances);
    EXPECT_LT(both[0][Measure::best_wave].hits, both[0][Measure::best_wave].chances);

    const auto one = sitting.findings({0b10, false});
    EXPECT_TRUE(one[0].empty());
    EXPECT_EQ(one[1][Measure::best_wave], both[1][Measure::best_wave]);
    EXPECT_EQ(one[1][Measure::thrown], Count{});
}

TEST(Examination, ResigningThrowsAGameOnlyInItsFirstHalf) {
    const auto early = Sitting(plain, Mode::duel, duel).play(2, best, 1s).findings({0b11, true}, 1);
    EXPECT_EQ(early[0][Measure::thrown], (Count{1, 1, 1}));
    EXPECT_EQ(early[1][Measure::thrown], (Count{1, 1, 0}));
    EXPECT_EQ(early[0].opponent, PlayerId{2});
    EXPECT_EQ(Sitting(plain, Mode::duel, duel).play(15, best, 1s).count(Measure::thrown), (Count{0, 1, 0}));
}

TEST(Examination, ToConcedeFromFarBehindThrowsNothing) {
    Sitting race(plain, Mode::race, {.seconds = 90});
    EXPECT_EQ(race.play(6, best, 1s).findings({0b11, true}, 1)[0][Measure::thrown], (Count{0, 1, 0}));
}

TEST(Examination, StandingByThrowsARace) {
    Sitting race(plain, Mode::race, {.seconds = 90});
    race.play(12, best, 1s);
    for (Seat seat = 0; seat < 2; ++seat) race.add({seat, 90s, Action::time_passed});
    EXPECT_EQ(race.count(Measure::thrown), (Count{1, 1, 1}));
}

TEST(Examination, SaysWhyARecordCannotBePlayed) {
    Sitting sitting(plain);
    EXPECT_EQ(sitting.play(3, best, 1s).fault(), "it has not ended for every seat");
    (void)sitting.findings();
    for (const Input& wrong : {Input{0, 9s, Swap{{15, 15}, {14, 15}}}, Input{5, 9s, Swap{}}}) {
        sitting.record.inputs[2] = wrong;
        EXPECT_EQ(sitting.fault(), "the rules refuse one of its inputs");
    }
    sitting.record.nonces.clear();
    EXPECT_EQ(sitting.fault(), "it lacks a seat's nonce");
    sitting.record.opening.rules = 9;
    EXPECT_EQ(sitting.fault(), "it follows rules version 9, and its level another");
}

}  // namespace
}  // namespace match3::anticheat
