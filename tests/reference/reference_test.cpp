#include <gtest/gtest.h>

#include <initializer_list>

#include "match3/level_file/level_file.hpp"
#include "tests/reference/comparison.hpp"
#include "tests/reference/on_baseline.hpp"
#include "tests/reference/plain_game.hpp"

namespace match3::reference {
namespace {

constexpr int no_specials = 0;
constexpr int all_specials = 15;
constexpr int subsets_of_specials = 16;
constexpr int shapes = 10 * 10 * 6;

/// Any `shapes` seeds in a row give every size from 3×3 to 12×12 in 3 to 8 colors.
LevelSpec shape_for(int seed, int specials) {
    return open_level(3 + seed % 10, 3 + seed / 10 % 10, 3 + seed / 100 % 6, specials);
}

LevelSpec elaborate_level(int seed, Dice& dice) {
    LevelSpec level = shape_for(seed, dice.one_in(2) ? all_specials : dice.below(subsets_of_specials));
    furnish(level, dice);
    elaborate(level, dice);
    return level;
}

LevelSpec rich_level(int seed, Dice& dice) {
    LevelSpec level = elaborate_level(seed, dice);
    enrich(level, dice);
    return level;
}

class CoreAndReference : public testing::Test {
protected:
    /// Plays a game on the level of each seed under `seeds`.
    void agree(int seeds, std::uint32_t moves, LevelSpec (*level_for)(int seed, Dice& dice)) {
        for (int seed = 0; seed < seeds * rounds(); ++seed) {
            Dice dice(seed);
            const std::string difference = first_difference(level_for(seed, dice), moves, dice, seen_);
            if (!difference.empty()) FAIL() << "seed " << seed << ": " << difference;
        }
    }

    void expect_reached(std::initializer_list<std::string_view> rules) {
        if (HasFailure()) return;
        for (const std::string_view rule : rules) EXPECT_GE(seen_[rule], 3) << "too seldom reached: " << rule;
    }

    Seen seen_;
};

TEST_F(CoreAndReference, AgreeOnClassicLevelsOfEverySizeAndColorCount) {
    agree(shapes, 20, [](int seed, Dice&) { return shape_for(seed, no_specials); });
    EXPECT_EQ(seen_["level played"], shapes * rounds());
    expect_reached({"game_over", "out_of_bounds", "not_adjacent", "no_match", "shuffle moves"});
}

TEST_F(CoreAndReference, AgreeOnModernLevelsOfEverySizeAndColorCount) {
    agree(shapes, 8, [](int seed, Dice&) { return shape_for(seed, all_specials); });
    EXPECT_EQ(seen_["level played"], shapes * rounds());
    expect_reached({"line made", "blast made", "bomb made", "flyer made", "bomb fires", "wave limit"});
}

TEST_F(CoreAndReference, AgreeOnFurnishedLevelsWithEverySubsetOfSpecials) {
    agree(4 * shapes, 12, [](int seed, Dice& dice) {
        LevelSpec level = shape_for(seed, dice.below(subsets_of_specials));
        furnish(level, dice);
        return level;
    });
    EXPECT_GT(seen_["level played"], 2 * seen_["level refused"]);
    expect_reached({"line + line", "line + blast", "blast + blast", "bomb + bomb", "bomb + color", "bomb + line",
                    "bomb + blast", "bomb + flyer", "flyer + line", "flyer + blast", "flyer + flyer", "another pair"});
    expect_reached({"bomb takes a further color", "bomb finds no color", "flyer lands on a special",
                    "flyer lands on layers", "flyer lands on points", "flyer finds no block"});
    expect_reached({"layer lost", "no room for a special", "listed piece enters", "level refused"});
    expect_reached({"shuffle moves", "shuffle recolors", "wave limit"});
    expect_reached({"game_over", "not_swappable", "too_early", "no_such_seat"});
    expect_reached({"goal_reached", "out_of_moves", "out_of_time", "resigned", "abandoned"});
}

TEST_F(CoreAndReference, AgreeOnLevelsWithEveryMechanic) {
    agree(6 * shapes, 12, elaborate_level);
    EXPECT_GT(seen_["level played"], seen_["level refused"]);
    // Shuffles that fail or change nothing need a board of 3 by 3 or 4 by 3.
    agree(8 * shapes, 12, [](int seed, Dice& dice) { return elaborate_level(seed % 6 * 100 + seed / 6 % 2, dice); });
    expect_reached({"jelly thinned", "layers shield jelly", "bare jelly hit", "lock opened", "special unlocked",
                    "bomb spares a lock from firing", "growth spreads", "growth held back", "countdown ticks",
                    "locked countdown ticks", "counted_down", "counted down in the last move", "ingredient leaves",
                    "wave for an ingredient alone"});
    expect_reached({"slide from one side", "slide from either side", "new piece slides twice", "cell stays empty",
                    "exit holds an ingredient", "spawn from one byte", "spawn from two bytes", "spawn at its limit"});
    expect_reached({"color collected", "block collected", "behavior collected", "jelly collected", "move bonus",
                    "one star", "two stars", "three stars"});
    expect_reached({"flyer lands on a target", "flyer aims below an ingredient", "flyer lands on a color"});
    expect_reached(
        {"multiplier", "multiplier stops", "block gives moves", "moves stop", "block gives seconds", "seconds stop"});
    expect_reached({"hammer", "free_swap", "shuffle", "extra_moves", "starting_specials", "no_booster", "idle hammer",
                    "idle free swap", "idle shuffle", "idle extra moves", "idle starting specials"});
    expect_reached({"continue", "continue again", "continue under a time limit", "offer declined", "offer expires",
                    "play during an offer", "no_offer", "shuffle before an offer", "too stuck to offer"});
}

TEST_F(CoreAndReference, AgreeOnLevelsThatMixAllOfVersion2) {
    agree(shapes / 2, 6, [](int seed, Dice& dice) { return rich_level(seed * 7, dice); });
    // On boards of up to 6 by 6, the mechanics meet more often, and the reference is quicker.
    agree(4 * shapes, 10,
          [](int seed, Dice& dice) { return rich_level(seed % 4 + seed / 4 % 4 * 10 + seed / 16 * 100, dice); });
    EXPECT_GT(seen_["level played"], seen_["level refused"]);
    expect_reached({"falls down", "falls up", "falls left", "falls right", "slide down a chute",
                    "slide in another direction", "portal", "no slide after a slide and a portal", "walls stop a slide",
                    "wall stops a hit", "exit catches", "chute is not fed", "plain spawner", "spawner's own piece",
                    "spawner at its limits", "listed piece enters at a spawner"});
    expect_reached({"cover thinned", "hiding cover hit", "cover over a stone hit", "cover over an ingredient hit",
                    "covered growth", "large block loses a layer", "large block cleared", "large block's cover hit",
                    "guard stops a match", "guard stops a color", "guard's color", "guard stops a special"});
    expect_reached({"endless generator", "generator delivers", "emits into an empty cell", "emits beside itself",
                    "emits anywhere", "no room to emit"});
    expect_reached({"tap", "tap special swapped", "tap special swapped into a match", "tap special made",
                    "tap blast + tap blast", "bomb + tap line", "bomb + tap blast", "bomb + tap flyer"});
    expect_reached({"match spreads a floor", "special spreads a floor", "floor spreads after a move", "floor held back",
                    "floor collected", "spread floor collected", "cover collected", "treasure collected",
                    "all target rises", "all target falls", "flyer aims at a floor or a cover",
                    "flyer aims at a generator"});
    expect_reached({"cells start empty", "block of a random color", "colors of the deal", "finale",
                    "finale with many moves", "finale stops"});
    expect_reached({"row", "column", "idle row or column", "grant", "grant during an offer",
                    "offer for extra moves alone", "extra moves end an offer"});
}

TEST_F(CoreAndReference, AgreeOnWhichLevelsOfVersion2AreAccepted) {
    agree(8'000, 1, [](int seed, Dice& dice) {
        LevelSpec level = open_level(4, 4, dice.between(3, 5), dice.below(subsets_of_specials));
        furnish(level, dice);
        elaborate(level, dice);
        if (seed % 4 != 0) enrich(level, dice);
        strain_additions(level, dice);
        return level;
    });
    expect_reached({"version",
                    "terrain's bounds",
                    "wall",
                    "dry lane",
                    "portal loop",
                    "spawner",
                    "kind",
                    "marks",
                    "tap special",
                    "large profile",
                    "guarded profile",
                    "generator",
                    "footprint",
                    "treasure",
                    "empty cell",
                    "deal's colors",
                    "random color",
                    "missing special",
                    "goal's bounds",
                    "finale's needs",
                    "level played"});
}

TEST_F(CoreAndReference, AgreeOnHowMuchAGameMayBeGranted) {
    const auto level = parse_level("", "open.toml").level;
    const Terms terms{.takes_grants = true};
    Game game(level, Mode::solo, Seed{}, terms);
    PlainGame plain(level->spec(), Seed{}, terms, seen_);
    for (const std::uint32_t count : {99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 10, 9, 1}) {
        const Input grant{.what = Grant{Booster::hammer, count}};
        EXPECT_EQ(bool{game.play(grant)}, bool{plain.play(grant)}) << count;
    }
    EXPECT_EQ(game.standing(0), plain.standing());
    expect_reached({"grants stop", "grant on a level of version 1"});
}

TEST_F(CoreAndReference, AgreeOnBaselineInstructions) {
    const OnBaseline on_baseline;
    agree(shapes, 8, [](int seed, Dice& dice) { return shape_for(seed, dice.below(subsets_of_specials)); });
    agree(2 * shapes, 12, elaborate_level);
    agree(shapes / 4, 6, [](int seed, Dice& dice) { return rich_level(seed * 7, dice); });
    expect_reached({"flyer made", "bomb + color", "lock opened", "listed piece enters", "slide from one side"});
}

TEST_F(CoreAndReference, AgreeOnLevelsWithJellyThatNoPieceReaches) {
    agree(300, 12, [](int seed, Dice& dice) {
        LevelSpec level = open_level(5 + seed % 5, 7, 4, all_specials);
        furnish(level, dice);
        elaborate(level, dice);
        level.gravity = Gravity::slide;
        level.goal.targets.resize(dice.below(2), {Target::Jelly{}, 99});
        level.profiles.push_back({.token = "ROOF", .swaps = false, .falls = false, .indestructible = true});
        for (int x = 0; x < level.board.width(); ++x) {
            if (x > 0) level.board[{x, 4}] = {static_cast<BlockId>(level.profiles.size())};
            level.board[{x, 5}] = {.floor = floor_with(max_jelly, false)};
        }
        return level;
    });
    expect_reached({"cell stays empty", "bare jelly hit", "flyer lands on bare jelly"});
}

TEST_F(CoreAndReference, AgreeThatTwoBombsHitAnEmptyCell) {
    const std::string text = R"(
gravity = "slide"
goal.jelly = true
boosters = { hammer = 1 }
board = """
@ @   ?
# #   #
# X1~ #
"""
)";
    const auto level = parse_level(text, "two-bombs.toml").level;
    Game game(level, Mode::solo, Seed{});
    PlainGame plain(level->spec(), Seed{}, {}, seen_);
    const Input hammer{.what = Boost(Booster::hammer, {{1, 2}, {}})};
    ASSERT_TRUE(game.play(hammer) && plain.play(hammer));
    ASSERT_EQ(token(*level, game.board(0).cell({1, 2})), "_~");
    const Input bombs{.what = Swap{{0, 0}, {1, 0}}};
    ASSERT_TRUE(game.play(bombs) && plain.play(bombs));
    EXPECT_EQ(game.ending().value().reason, EndReason::goal_reached);
    EXPECT_EQ(plain.ending(), game.ending());
}

TEST_F(CoreAndReference, AgreeOnTheBuiltInLevels) {
    static const std::vector<LevelFile> files = load_levels();
    const int games = 5 * static_cast<int>(files.size());
    agree(games, 30, [](int seed, Dice&) { return files[seed % files.size()].level->spec(); });
    EXPECT_EQ(seen_["level played"], games * rounds());
}

TEST_F(CoreAndReference, AgreeOnWhichLevelsAreAccepted) {
    agree(20'000, 1, [](int, Dice& dice) {
        LevelSpec level = open_level(4, 4, dice.between(3, 5), dice.below(subsets_of_specials));
        furnish(level, dice);
        elaborate(level, dice);
        strain(level, dice);
        return level;
    });
    expect_reached({"token",           "profile's bounds", "plain profile", "indestructible profile",
                    "growth",          "countdown",        "ingredient",    "marks",
                    "counter",         "unknown block",    "lock",          "ingredient on an exit",
                    "supply's bounds", "listed piece",     "spawned piece", "random colors",
                    "missing special", "level's bounds",   "goal's bounds", "drawn match",
                    "no deal",         "level played"});
}

TEST_F(CoreAndReference, AgreeOnCrampedLevelsThatGetStuck) {
    agree(shapes, 30, [](int, Dice& dice) {
        const int colors = dice.between(min_colors, max_colors);
        LevelSpec level = open_level(3, 3, colors, dice.below(subsets_of_specials));
        furnish(level, dice);
        return level;
    });
    expect_reached({"shuffle moves", "shuffle recolors", "stuck"});
}

TEST_F(CoreAndReference, AgreeOnCascadesThatNeverEnd) {
    agree(12, 3, [](int seed, Dice&) {
        LevelSpec level = open_level(12, 12, 3, all_specials);
        level.moves = 1 + seed % 3;
        for (Profile& profile : level.profiles) profile.points = max_block_points;
        return level;
    });
    expect_reached({"wave limit", "wave limit in the last move", "score stops"});
}

TEST_F(CoreAndReference, AgreeOnLevelsThatSeldomDeal) {
    agree(200, 2, [](int, Dice& dice) {
        // In each tile, half of all tries make the first "?" red, which bars every color from the second.
        constexpr std::string_view tile[] = {".GG..", "R??BB"};
        LevelSpec level = open_level(10, 11, 3, no_specials);
        for (int i = 0; i < level.board.size(); ++i) {
            const Position at = level.board.position(i);
            const char token = tile[at.y % 2][at.x % 5];
            level.board[at] = token == '.' ? Cell{.floor = Floor::hole}
                                           : Cell{static_cast<BlockId>(std::string_view("?RGB").find(token))};
        }
        // Only some of these levels deal under the seed of all zeros.
        for (int holes = 0; holes < 3; ++holes) level.board[dice.below(level.board.size())] = {.floor = Floor::hole};
        return level;
    });
    expect_reached({"deal falls back", "level refused"});
}

}  // namespace
}  // namespace match3::reference
