#include "match3/rules/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "match3/bots/bots.hpp"
#include "match3/level_file/level_file.hpp"
#include "tests/reference/draws.hpp"
#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

std::string block_in_hex(const Seed& key, std::uint32_t counter, const std::array<std::uint32_t, 3>& nonce) {
    std::array<std::uint8_t, 64> block{};
    chacha20_block(key, counter, nonce, block);
    std::string hex;
    for (const int byte : block) hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    return hex;
}

/// How far the counts are from even: Pearson's statistic as standard deviations, by Wilson and Hilferty's cube root.
double unevenness(const std::vector<int>& counts) {
    const auto kinds = static_cast<double>(counts.size());
    const double expected = std::accumulate(counts.begin(), counts.end(), 0) / kinds;
    double statistic = 0;
    for (const int count : counts) statistic += (count - expected) * (count - expected) / expected;
    const double variance = 2 / (9 * (kinds - 1));
    return (std::cbrt(statistic / (kinds - 1)) - (1 - variance)) / std::sqrt(variance);
}

/// Four standard errors of the samples' mean, and the rounding of the figure, are allowed.
void expect_mean(const std::vector<double>& samples, double figure, double rounding) {
    const auto count = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    EXPECT_NEAR(mean, figure, 4 * std::sqrt(squares / (count - 1) / count) + rounding);
}

/// For each column, the pieces that entered it while a bot played.
std::vector<std::vector<BlockId>> entered_under(RandomBot bot) {
    DrawnGame game({}, "");
    std::vector<std::vector<BlockId>> columns(8);
    for (int move = 0; move < 600; ++move) {
        const Swap swap = bot.choose(game.game().legal(0));
        game.play(swap.from, swap.to);
        for (const Wave& wave : game.diff().waves) {
            for (const Placement& piece : wave.entered) columns[piece.at.x].push_back(piece.cell.block);
        }
    }
    return columns;
}

TEST(ChaCha20, GivesTheTestVectorsOfRfc8439) {
    Seed counting;
    std::iota(counting.begin(), counting.end(), 0);
    // Section 2.3.2, then the first two of appendix A.1.
    EXPECT_EQ(block_in_hex(counting, 1, {0x09000000, 0x4a000000, 0}),
              "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
              "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e");
    EXPECT_EQ(block_in_hex({}, 0, {}),
              "76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7"
              "da41597c5157488d7724e03fb8d84a376a43b8f41518a11cc387b669b2ee6586");
    EXPECT_EQ(block_in_hex({}, 1, {}),
              "9f07e7be5551387a98ba977c732d080dcb0f29a048e3656912c6533e32ee7aed"
              "29b721769ce64e43d57133b074d839d531ed1f28510afb45ace10a1f4b794d6f");
}

TEST(Stream, IsLibsodiumsKeyStreamForItsPurposeAndIndex) {
    Seed seed;
    std::iota(seed.begin(), seed.end(), 101);
    for (int purpose = 0; purpose < 4; ++purpose) {
        for (const int index : {0, 1, max_board_side - 1}) {
            Stream stream(static_cast<Purpose>(purpose), index);
            reference::Draws libsodium(seed, purpose, index);
            // Far enough for the block counter to need a second byte.
            for (int i = 0; i < 300 * 64; ++i) {
                ASSERT_EQ(stream.next_byte(seed), libsodium.byte()) << purpose << ", " << index << ", byte " << i;
            }
        }
    }
}

TEST(Stream, BelowFavorsNoNumber) {
    // Without the second draws, some numbers under 6 would come 43 times to the others' 42: this many show that.
    constexpr int draws = 600'000;
    for (const int bound : {3, 6, 7, 129, 144, 255, 256}) {
        Stream stream;
        std::vector<int> counts(bound);
        for (int i = 0; i < draws; ++i) ++counts.at(stream.below(numbered_seed(bound), bound));
        EXPECT_LT(unevenness(counts), 4) << "below " << bound;
    }
}

TEST(Refill, EachColumnGetsItsOwnPiecesWhateverIsPlayed) {
    auto one = entered_under(RandomBot(1));
    auto other = entered_under(RandomBot(2));
    ASSERT_NE(one, other);
    for (int x = 0; x < 8; ++x) {
        const std::size_t shared = std::min(one[x].size(), other[x].size());
        ASSERT_GT(shared, 100);
        one[x].resize(shared);
        other[x].resize(shared);
        EXPECT_EQ(one[x], other[x]) << "column " << x;
        EXPECT_TRUE(x == 0 || !std::equal(one[x].begin(), one[x].begin() + 100, one[x - 1].begin()));
    }
}

TEST(Deal, FavorsNoColorInAnyCellOrOverall) {
    for (const int colors : {3, 6, 8}) {
        const auto level = parse_level("colors = " + std::to_string(colors), "deal.toml").level;
        std::vector<int> overall(colors);
        std::vector<std::vector<int>> by_cell(64, overall);
        for (int seed = 0; seed < 3'000; ++seed) {
            const Grid grid = Game(level, Mode::solo, numbered_seed(seed)).board(0).grid();
            for (int i = 0; i < grid.size(); ++i) {
                const int color = static_cast<int>(level->profile(grid[i].block).color) - 1;
                ++by_cell[i].at(color);
                ++overall[color];
            }
        }
        EXPECT_LT(unevenness(overall), 4) << colors << " colors";
        for (const auto& counts : by_cell) EXPECT_LT(unevenness(counts), 4.5) << colors << " colors";
    }
}

TEST(ClassicGame, HasTheStatisticsOfOtherEnginesUnderRandomPlay) {
    const auto level = find_level("classic").level;
    RandomBot bot(1);
    // One position resembles the next, so each sample is a whole game.
    std::vector<double> legal_swaps;
    std::vector<double> waves;
    std::vector<double> dead_boards;
    for (int seed = 0; seed < 100; ++seed) {
        for (auto* samples : {&legal_swaps, &waves, &dead_boards}) samples->push_back(0);
        for (Game game(level, Mode::solo, numbered_seed(seed)); !game.ending();) {
            legal_swaps.back() += game.legal(0).count() / double{max_moves_per_game};
            const Outcome outcome = *game.play({.what = bot.choose(game.legal(0))});
            waves.back() += outcome.waves / double{max_moves_per_game};
            dead_boards.back() += outcome.shuffled / double{max_moves_per_game};
        }
    }
    expect_mean(legal_swaps, 8.83, 0.005);
    expect_mean(waves, 1.436, 0.0005);
    expect_mean(dead_boards, 1.0 / 685, 0);
}

}  // namespace
}  // namespace match3
