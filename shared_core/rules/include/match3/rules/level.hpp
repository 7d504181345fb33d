#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "match3/model/grid.hpp"
#include "match3/model/result.hpp"
#include "match3/rules/profile.hpp"

namespace match3 {

/// Changes whenever some seed and inputs would give another game.
inline constexpr std::uint32_t rules_version = 1;

// A cell holds its block in one byte.
inline constexpr int max_profiles = 255;
// A token is drawn in a cell.
inline constexpr int max_token_length = 8;
// A wave's points fit 32 bits with the whole board cleared in the last wave.
inline constexpr std::uint32_t max_block_points = 10'000;
// One digit in a token.
inline constexpr std::uint32_t max_layers = 9;
inline constexpr int max_areas_per_profile = 32;
inline constexpr int max_refill_per_column = 1'000;
// Bounds a game's record and the work of verifying it.
inline constexpr std::uint32_t max_moves_per_game = 10'000;
inline constexpr std::uint32_t max_level_seconds = 3'600;
// A score stops here, so that it fits a signed 32-bit number in any client or database.
inline constexpr std::uint32_t max_score = 2'000'000'000;

/// All that the rules read of a level, as a file or a replay gives it.
struct LevelSpec {
    /// An empty cell that is no hole is dealt a random piece.
    Grid board;
    std::vector<Profile> profiles;
    /// Random pieces are the plain ones of the first this many colors.
    int colors = 6;
    /// For each column the first pieces to enter, or nothing at all.
    std::vector<std::vector<Cell>> refills;
    /// Which ones matches make.
    std::vector<Behavior> specials;
    std::uint32_t moves = 0;       ///< 0: no limit
    std::uint32_t seconds = 0;     ///< 0: no countdown
    std::uint32_t goal_score = 0;  ///< 0: none

    friend bool operator==(const LevelSpec&, const LevelSpec&) = default;
};

/// Why a level cannot be played, and where to look.
struct LevelProblem {
    enum class Part : std::uint8_t { level, board, refill, profile };

    std::string message;
    Part part = Part::level;
    /// The board's row, the refill's column, or the place in the profiles; -1 for the whole part.
    int index = -1;
};

/// The specials that a group can leave.
enum class Made : std::uint8_t { row_line, column_line, blast, bomb, flyer };

/// A level that is known to be playable, with the tables that the resolver reads.
class Level {
public:
    /// What the resolver needs of a block in every wave, in four bytes.
    struct Summary {
        std::uint8_t color_bit = 0;
        std::uint8_t traits = 0;
        std::uint16_t points = 0;
    };

    static Result<std::shared_ptr<const Level>, LevelProblem> make(LevelSpec spec);

    [[nodiscard]] const LevelSpec& spec() const { return spec_; }
    [[nodiscard]] const Profile& profile(BlockId block) const { return spec_.profiles[block - 1]; }
    [[nodiscard]] Summary summary(BlockId block) const { return summaries_[block]; }
    [[nodiscard]] BlockId plain(Color color) const { return plain_[static_cast<int>(color)]; }
    /// The first profile that is this special in this color, or `no_block`.
    [[nodiscard]] BlockId special(Made kind, Color color) const {
        return specials_[static_cast<int>(kind)][static_cast<int>(color)];
    }

    [[nodiscard]] bool makes(Behavior behavior) const { return (makes_ >> static_cast<int>(behavior) & 1) != 0; }
    [[nodiscard]] bool makes_specials() const { return makes_ != 0; }
    /// Whether any profile has one of these traits.
    [[nodiscard]] bool uses(std::uint8_t traits) const { return (all_traits_ & traits) != 0; }
    /// Whether every block that can be cleared is worth the same.
    [[nodiscard]] bool has_even_points() const { return even_points_; }

private:
    explicit Level(LevelSpec spec);

    LevelSpec spec_;
    std::array<Summary, max_profiles + 1> summaries_{};
    std::array<BlockId, max_colors + 1> plain_{};
    std::array<std::array<BlockId, max_colors + 1>, 5> specials_{};
    unsigned makes_ = 0;
    std::uint8_t all_traits_ = 0;
    bool even_points_ = true;
};

/// A cell as a level file writes it, such as "R", "X2" or "."; an empty one is "_".
[[nodiscard]] std::string token(const Level& level, Cell cell);

/// Each row's tokens, joined by one space.
[[nodiscard]] std::vector<std::string> rows(const Level& level, const Grid& grid);

}  // namespace match3
