#include <gtest/gtest.h>

#include <initializer_list>

#include "tests/reference/comparison.hpp"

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

class CoreAndReference : public testing::Test {
protected:
    /// Plays a game on the level of each seed under `seeds`.
    void agree(int seeds, std::uint32_t moves, LevelSpec (*level_for)(int seed, Dice& dice)) {
        for (int seed = 0; seed < seeds; ++seed) {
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
    EXPECT_EQ(seen_["level played"], shapes);
    expect_reached({"game_over", "out_of_bounds", "not_adjacent", "no_match", "shuffle moves"});
}

TEST_F(CoreAndReference, AgreeOnModernLevelsOfEverySizeAndColorCount) {
    agree(shapes, 8, [](int seed, Dice&) { return shape_for(seed, all_specials); });
    EXPECT_EQ(seen_["level played"], shapes);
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
