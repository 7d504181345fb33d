#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/model/grid.hpp"
#include "match3/model/result.hpp"
#include "match3/model/terrain.hpp"
#include "match3/rules/boosters.hpp"
#include "match3/rules/chutes.hpp"
#include "match3/rules/goal.hpp"
#include "match3/rules/version.hpp"

namespace match3 {

// A cell holds its block in one byte.
inline constexpr int max_profiles = 255;
// A token is drawn in a cell.
inline constexpr int max_token_length = 8;
// A wave's points fit 32 bits with the whole board cleared in the last wave, under the largest multiplier.
inline constexpr std::uint32_t max_block_points = 10'000;
inline constexpr std::uint32_t max_wave_multiplier = 32;
inline constexpr std::uint32_t max_block_multiplier = 10;
inline constexpr std::uint32_t max_block_moves = 10;
inline constexpr std::uint32_t max_block_seconds = 60;
inline constexpr std::uint32_t max_block_attack = 10'000;
// Two digits in a token. Rules version 1 allows one for layers.
inline constexpr std::uint32_t max_layers = 99;
inline constexpr std::uint32_t max_first_layers = 9;
inline constexpr std::uint32_t max_countdown = 99;
// One for each cell around the generator.
inline constexpr std::uint32_t max_emit_count = 8;
inline constexpr int min_deal_colors = 2;
inline constexpr std::uint32_t max_spawn_weight = 1'000;
inline constexpr int max_areas_per_profile = 32;
inline constexpr int max_refill_per_column = 1'000;
// Bounds a game's record and the work of verifying it.
inline constexpr std::uint32_t max_moves_per_game = 10'000;
inline constexpr std::uint32_t max_level_seconds = 3'600;
// A score stops here, so that it fits a signed 32-bit number in any client or database.
inline constexpr std::uint32_t max_score = 2'000'000'000;

/// The values are those of the schema.
enum class Gravity : std::uint8_t {
    /// Blocks fall past holes and fixed blocks.
    straight,
    /// Fixed blocks hold them up, and they slide in diagonally beneath.
    slide,
};

/// All that the rules read of a level, as a file or a replay gives it.
struct LevelSpec {
    /// A cell that is no hole, has no block and is not among `empty_cells` is dealt a random piece.
    Grid board;
    std::vector<Profile> profiles;
    /// Random pieces are the plain ones of the first this many colors.
    int colors = 6;
    /// If there are any, they replace `colors`.
    std::vector<Spawn> spawns;
    /// For each lane the first pieces to enter, or nothing at all.
    std::vector<std::vector<Cell>> refills;
    /// Which ones matches make.
    std::vector<Behavior> specials;
    Gravity gravity = Gravity::straight;
    std::uint32_t moves = 0;    ///< 0: no limit
    std::uint32_t seconds = 0;  ///< 0: no limit
    /// What each seat starts with.
    Boosters boosters;
    Goal goal;
    /// The version of the rules by which it is played.
    std::uint32_t rules = first_rules_version;

    // The rest needs rules version 2.
    Terrain terrain;
    /// The deal leaves them empty.
    std::vector<Position> empty_cells;
    /// The deal gives their blocks a random color.
    std::vector<Position> random_color_cells;
    /// If there are any, the deal uses these in place of the random colors.
    std::vector<Color> deal_colors;
    /// The specials that matches make have no color, and fire by a tap.
    bool tap_specials = false;
    /// At the goal, the moves left become specials and fire.
    bool finale = false;

    friend bool operator==(const LevelSpec&, const LevelSpec&) = default;
};

// Something that rules version 1 lacks, in words, if the level, cell or target has any. It need not have been checked.
[[nodiscard]] std::optional<std::string_view> beyond_first_rules(const LevelSpec& spec);
[[nodiscard]] std::optional<std::string_view> beyond_first_rules(const LevelSpec& spec, Cell cell);
[[nodiscard]] std::optional<std::string_view> beyond_first_rules(const Target& target);

/// The earliest rules version that has all that the level uses.
[[nodiscard]] std::uint32_t rules_needed(const LevelSpec& spec);

/// Why a level cannot be played, and where to look.
struct LevelProblem {
    enum class Part : std::uint8_t { level, board, refill, profile, spawn, goal };

    std::string message;
    Part part = Part::level;
    /// The board's row, the refill's column, or the place in the profiles, spawns or targets; -1 for the whole part.
    int index = -1;
    /// Those that it is about, if it is about any.
    std::vector<Position> cells{};
    /// A level file's key, where a problem of the level as a whole lies in one.
    std::string_view key{};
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

    /// A block as it enters a board: one byte for each fact of a `Board::Column`.
    struct Piece {
        BlockId block = no_block;
        std::uint8_t counter = 0;
        std::uint8_t color_bit = 0;
        std::uint8_t traits = 0;
    };

    /// A large block as the level draws it. It never moves.
    struct Footprint {
        Position top_left;
        BlockId block = no_block;
        CellSet cells;
    };

    /// The error holds at least one problem.
    static Result<std::shared_ptr<const Level>, std::vector<LevelProblem>> make(LevelSpec spec);

    [[nodiscard]] const LevelSpec& spec() const { return spec_; }
    [[nodiscard]] const Profile& profile(BlockId block) const { return spec_.profiles[block - 1]; }
    [[nodiscard]] Summary summary(BlockId block) const { return summaries_[block]; }
    [[nodiscard]] Piece piece(Cell cell) const {
        return {cell.block, cell.counter, summary(cell.block).color_bit, summary(cell.block).traits};
    }
    [[nodiscard]] const Piece& plain_piece(Color color) const { return plain_[static_cast<int>(color)]; }
    [[nodiscard]] BlockId plain(Color color) const { return plain_piece(color).block; }
    /// The first profile that is this special in this color, or `no_block`.
    [[nodiscard]] BlockId special(Made kind, Color color) const {
        return specials_[static_cast<int>(kind)][static_cast<int>(color)];
    }

    /// The same block in another color, or `no_block`. Only for those that the deal gives a random color.
    [[nodiscard]] BlockId recolored(BlockId block, Color color) const {
        return recolored_[block][static_cast<int>(color)];
    }

    /// The goal's targets that such a block counts for. Bit i stands for the one at place i.
    [[nodiscard]] unsigned targets_of(BlockId block) const { return targets_of_[block]; }
    /// In the same way, those that ask for all of something.
    [[nodiscard]] unsigned all_targets() const { return all_targets_; }

    [[nodiscard]] const std::vector<Chute>& chutes() const { return chutes_; }
    /// The cell must be no hole.
    [[nodiscard]] const Chute& chute_at(Position at) const { return chutes_[chute_at_[at.x][at.y]]; }
    [[nodiscard]] const Walls& walls() const { return walls_; }
    /// The cells that a block can slide to from the lower or the higher lane, as far as walls and edges go.
    [[nodiscard]] CellSet slide_ends(bool from_lower) const { return slide_ends_[from_lower ? 0 : 1]; }
    [[nodiscard]] const std::vector<Footprint>& footprints() const { return footprints_; }
    /// The cells of each of the terrain's treasures.
    [[nodiscard]] const std::vector<CellSet>& treasures() const { return treasures_; }
    /// The cells that are no holes and hold no permanent block.
    [[nodiscard]] CellSet usable_cells() const { return usable_cells_; }
    /// The kinds of floor that spread in this way, as bits.
    [[nodiscard]] std::uint8_t floors_that_spread(Spread how) const {
        return floors_that_spread_[static_cast<int>(how)];
    }

    [[nodiscard]] bool makes(Behavior behavior) const { return (makes_ >> static_cast<int>(behavior) & 1) != 0; }
    [[nodiscard]] bool makes_specials() const { return makes_ != 0; }
    /// The colors that plain pieces enter in with no limit, as bits.
    [[nodiscard]] std::uint8_t random_colors() const { return random_colors_; }
    [[nodiscard]] std::uint8_t deal_colors() const { return deal_colors_; }
    /// Whether any profile has this behavior.
    [[nodiscard]] bool has(Behavior behavior) const { return (behaviors_ >> static_cast<int>(behavior) & 1) != 0; }
    /// The profile that has this behavior, or `no_block` unless exactly one has.
    [[nodiscard]] BlockId only_with(Behavior behavior) const { return only_with_[static_cast<int>(behavior)]; }
    /// Whether any block can have one of these traits.
    [[nodiscard]] bool uses(std::uint8_t traits) const { return (all_traits_ & traits) != 0; }
    /// What every block that can be cleared is worth, if that is the same for all.
    [[nodiscard]] const std::optional<std::uint32_t>& even_points() const { return even_points_; }
    /// Whether every cell always holds a block that swaps and falls straight down, and none taps.
    [[nodiscard]] bool is_open() const { return open_; }
    /// Whether every new piece is a plain one, drawn evenly from the level's colors.
    [[nodiscard]] bool refills_by_color() const { return refills_by_color_; }
    /// Whether a hit can do more than clear a block for its points, or a cell can stay empty.
    [[nodiscard]] bool is_elaborate() const { return elaborate_; }
    /// Whether a game ends as soon as its goal is met, rather than being played out.
    [[nodiscard]] bool ends_at_goal() const { return ends_at_goal_; }
    /// Whether a fall is more than each column going straight down and filling from its top.
    [[nodiscard]] bool follows_chutes() const { return follows_chutes_; }
    /// Whether the board can do anything by itself after a move.
    [[nodiscard]] bool has_aftermath() const { return has_aftermath_; }
    [[nodiscard]] bool has_all_targets() const { return all_targets_ != 0; }
    // Whether any profile is such.
    [[nodiscard]] bool has_taps() const { return has_taps_; }
    [[nodiscard]] bool has_guards() const { return has_guards_; }
    [[nodiscard]] bool has_generators() const { return has_generators_; }

private:
    explicit Level(LevelSpec spec);
    void index_profiles();
    void index_colors();
    void index_board();
    void index_goal();
    void index_terrain();

    LevelSpec spec_;
    std::array<Summary, max_profiles + 1> summaries_{};
    std::array<Piece, max_colors + 1> plain_{};
    std::array<std::array<BlockId, max_colors + 1>, 5> specials_{};
    std::vector<Chute> chutes_;
    std::array<std::array<std::uint8_t, max_board_side>, max_board_side> chute_at_{};
    Walls walls_;
    std::vector<Footprint> footprints_;
    std::vector<CellSet> treasures_;
    CellSet usable_cells_;
    std::vector<std::array<BlockId, max_colors + 1>> recolored_;
    std::array<std::uint8_t, 3> floors_that_spread_{};
    unsigned makes_ = 0;
    unsigned behaviors_ = 0;
    std::uint8_t random_colors_ = 0;
    std::uint8_t deal_colors_ = 0;
    std::uint8_t all_traits_ = 0;
    std::optional<std::uint32_t> even_points_;
    bool open_ = true;
    bool refills_by_color_ = false;
    bool elaborate_ = false;
    bool ends_at_goal_ = false;
    bool follows_chutes_ = false;
    bool has_aftermath_ = false;
    std::uint8_t all_targets_ = 0;
    bool has_taps_ = false;
    bool has_guards_ = false;
    bool has_generators_ = false;
    std::array<BlockId, static_cast<int>(Behavior::ingredient) + 1> only_with_{};
    std::array<CellSet, 2> slide_ends_;
    std::array<std::uint8_t, max_profiles + 1> targets_of_{};
};

/// A cell as a level file writes it, such as "R", "X2", "[G]~", "B+ICE2" or "."; an empty one is "_".
[[nodiscard]] std::string token(const Level& level, Cell cell);

/// What the terrain has at a cell, as a level file writes it after the cell's token, such as "+T1+|". Any spawner is
/// "+SPAWN".
[[nodiscard]] std::string terrain_marks(const Level& level, Position at);

/// Each row's tokens, joined by one space.
[[nodiscard]] std::vector<std::string> rows(const Level& level, const Grid& grid);

}  // namespace match3
