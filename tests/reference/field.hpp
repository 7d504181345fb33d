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

/// A grid with the level that gives its blocks their meaning, and all that can be told by looking at it.
struct Field {
    const LevelSpec* level;
    Grid grid;

    [[nodiscard]] Cells reading_order() const;
    [[nodiscard]] Cells column_order() const;

    /// Null off the board, in a hole and in an emptied cell.
    [[nodiscard]] const Profile* profile(Position at) const;
    [[nodiscard]] Color color(Position at) const;
    [[nodiscard]] bool makes(Behavior behavior) const;
    [[nodiscard]] Cell plain_piece(Color wanted) const;

    /// In the reading order of their first cells, and there a row before a column.
    [[nodiscard]] std::vector<Match> matches() const;
    [[nodiscard]] std::vector<Group> groups() const;
    /// Whether a block of this color in this cell would be part of a match.
    [[nodiscard]] bool would_match(Position at, Color placed) const;

    [[nodiscard]] bool is_combination(Swap swap) const;
    [[nodiscard]] std::optional<Refusal> refusal(Swap swap) const;
    /// In reading order, with a cell's swap to the right before its swap downward.
    [[nodiscard]] std::vector<Swap> legal_swaps() const;
    [[nodiscard]] bool playable() const { return matches().empty() && !legal_swaps().empty(); }
};

}  // namespace match3::reference
