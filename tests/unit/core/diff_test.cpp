#include "match3/model/diff.hpp"

#include <gtest/gtest.h>

namespace match3 {
namespace {

/// Blocks 1 to 9 in reading order.
Grid numbered() {
    Grid grid(3, 3);
    for (int i = 0; i < grid.size(); ++i) grid[i].block = static_cast<BlockId>(i + 1);
    return grid;
}

TEST(Diff, MovementsHappenAllAtOnce) {
    Grid grid = numbered();
    ASSERT_TRUE(apply(grid, Wave{.moved = {{{0, 0}, {1, 0}}, {{1, 0}, {2, 0}}, {{2, 0}, {0, 0}}}}));
    EXPECT_EQ(grid[0].block, 3);
    EXPECT_EQ(grid[1].block, 1);
    EXPECT_EQ(grid[2].block, 2);
}

TEST(Diff, ACounterTravelsWithItsBlock) {
    Grid grid = numbered();
    grid[0].counter = 2;
    ASSERT_TRUE(apply(grid, Swap{{0, 0}, {1, 0}}));
    EXPECT_EQ(grid[0], (Cell{2, 0}));
    EXPECT_EQ(grid[1], (Cell{1, 2}));
}

TEST(Diff, ReportsWhatDoesNotFitTheGrid) {
    const Wave misfits[] = {{.cleared = {{3, 0}}},
                            {.cleared = {{0, 0}, {0, 0}}},
                            {.made = {{{0, -1}, {1}}}},
                            {.cleared = {{0, 0}}, .moved = {{{0, 0}, {0, 1}}}},
                            {.moved = {{{0, 0}, {0, 3}}}}};
    for (const Wave& wave : misfits) {
        Grid grid = numbered();
        EXPECT_FALSE(apply(grid, wave));
    }
}

TEST(Checksum, SeesEveryPartOfEveryCell) {
    const Grid grid = numbered();
    for (int i = 0; i < grid.size(); ++i) {
        for (const int shift : {0, 8, 16, 24}) {
            Grid other = grid;
            other[i] = unpack(pack(grid[i]) ^ 1U << shift);
            EXPECT_NE(checksum(other), checksum(grid));
        }
    }
}

}  // namespace
}  // namespace match3
