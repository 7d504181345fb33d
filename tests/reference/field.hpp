#pragma once

#include <optional>
#include <vector>

#include "match3/rules/game.hpp"

namespace match3::reference {

using Cells = std::vector<Position>;

struct Match {
    enum class Shape : std::uint8_t { row, column, square };

    Shape shape;
    /// In reading order.
    Cells cells;
};

using Group = std::vector<Match>;

[[nodiscard]] bool holds(const Cells& cells, Position at);
[[nodiscard]] bool reads_before(Position a, Position b);
[[nodiscard]] bool are_beside(Position a, Position b);
/// In column order. Some may be off the board.
[[nodiscard]] Cells beside(Position at);

/// Whether a wall stands between two cells that are beside each other.
[[nodiscard]] bool is_walled(const LevelSpec& level, Position a, Position b);

[[nodiscard]] bool is_special(const Profile& profile);
[[nodiscard]] bool counts_for(const LevelSpec& level, BlockId block, const Target& target);
/// In the order R G B Y P O C W.
[[nodiscard]] std::vector<Color> random_colors(const LevelSpec& level);
/// The block that a match makes for this role, or `no_block` if the level has none.
[[nodiscard]] BlockId special_block(const LevelSpec& level, Behavior behavior, Color color, bool clears_row = false);

/// A grid with the level that gives its blocks their meaning, and all that can be told by looking at it.
struct Field {
    const LevelSpec* level;
    Grid grid;

    [[nodiscard]] Cells reading_order() const;
    [[nodiscard]] Cells column_order() const;

    /// Those in column order that pass.
    template <class Test>
    [[nodiscard]] Cells where(Test passes) const {
        Cells cells = column_order();
        std::erase_if(cells, [&](Position at) { return !passes(at); });
        return cells;
    }

    /// Null off the board, in a hole and in an emptied cell.
    [[nodiscard]] const Profile* profile(Position at) const;
    [[nodiscard]] Color color(Position at) const;
    [[nodiscard]] bool has(Position at, Behavior behavior) const;
    [[nodiscard]] bool is_empty(Position at) const;
    [[nodiscard]] bool is_locked(Position at) const { return grid[at].cover != Cover::none; }
    [[nodiscard]] bool is_hidden(Position at) const;
    [[nodiscard]] bool is_tap_special(Position at) const { return profile(at) != nullptr && profile(at)->taps; }
    [[nodiscard]] bool is_permanent(Position at) const;
    [[nodiscard]] bool is_fixed(Position at) const;
    [[nodiscard]] bool is_free_plain(Position at) const;
    /// An ingredient on an exit.
    [[nodiscard]] bool is_leaving(Position at) const;
    /// By a flyer or a booster.
    [[nodiscard]] bool can_be_hit(Position at) const;
    [[nodiscard]] bool makes(Behavior behavior) const;
    [[nodiscard]] Cell plain_piece(Color wanted) const;

    /// How the cell's floor spreads. Nothing if it is bare, or a hole.
    [[nodiscard]] std::optional<Spread> spread(Position at) const;
    [[nodiscard]] bool wears(Position at) const { return spread(at) && spread(at) != Spread::with_matches; }
    [[nodiscard]] bool has_floor(Position at, int kind) const { return spread(at) && kind_of(grid[at].floor) == kind; }
    [[nodiscard]] bool is_bare(Position at) const { return grid[at].floor != Floor::hole && !spread(at); }

    /// The cells of the board beside this one with no wall between, in column order.
    [[nodiscard]] Cells touching(Position at) const;
    /// All the cells of the block that stands here, its top left one first.
    [[nodiscard]] Cells footprint(Position at) const;

    /// Both move a block with its counter, and leave the cell's marks where they are.
    void put(Position at, Cell piece);
    Cell take(Position at);
    void exchange(Swap swap);

    /// In the reading order of their first cells, and there a row before a column.
    [[nodiscard]] std::vector<Match> matches() const;
    [[nodiscard]] std::vector<Group> groups() const;
    /// Whether a block of this color in this cell would be part of a match.
    [[nodiscard]] bool would_match(Position at, Color placed) const;

    [[nodiscard]] bool is_combination(Swap swap) const;
    [[nodiscard]] std::optional<Refusal> refusal(Swap swap) const;
    /// In reading order, with a cell's swap to the right before its swap downward, and then its tap.
    [[nodiscard]] std::vector<Swap> legal_swaps() const;
    [[nodiscard]] bool playable() const { return matches().empty() && !legal_swaps().empty(); }
};

}  // namespace match3::reference
