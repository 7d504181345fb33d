#include "making.hpp"

#include <optional>
#include <tuple>

namespace match3 {
namespace {

struct Run {
    Position start;
    int length = 0;
    bool in_row = false;

    [[nodiscard]] Position middle() const {
        const int offset = (length - 1) / 2;
        return in_row ? Position{start.x + offset, start.y} : Position{start.x, start.y + offset};
    }

    /// The longer, then the first in reading order, then the row.
    [[nodiscard]] bool beats(const Run& other) const {
        return std::tuple(length, other.start.y, other.start.x, in_row) >
               std::tuple(other.length, start.y, start.x, other.in_row);
    }
};

/// The cells of all the matches that share cells, directly or through others, with one at `start`.
CellSet group_at(const Matches& matches, Position start) {
    const CellSet joined_to_right =
        matches.row_threes | matches.row_threes.right() | matches.squares | matches.squares.down();
    const CellSet joined_to_below =
        matches.column_threes | matches.column_threes.down() | matches.squares | matches.squares.right();
    CellSet group(start);
    for (CellSet before; group != before;) {
        before = group;
        group |= (group & joined_to_right).right() | (group.left() & joined_to_right);
        group |= (group & joined_to_below).down() | (group.up() & joined_to_below);
    }
    return group;
}

Run longest_run(const Matches& group) {
    Run longest;
    const auto measure = [&](CellSet threes, CellSet starts, bool in_row) {
        for (const Position start : starts) {
            Run run{start, 2, in_row};
            // A three never starts in the last two rows or columns, so this stays on the board.
            for (Position at = start; threes.has(at); ++(in_row ? at.x : at.y)) ++run.length;
            if (run.beats(longest)) longest = run;
        }
    };
    measure(group.row_threes, group.row_threes - group.row_threes.right(), true);
    measure(group.column_threes, group.column_threes - group.column_threes.down(), false);
    return longest;
}

struct Choice {
    Made kind;
    Position at;
};

std::optional<Choice> choose(const Level& level, const Matches& group) {
    const Run run = longest_run(group);
    if (run.length >= 5 && level.makes(Behavior::bomb)) return Choice{Made::bomb, run.middle()};
    const CellSet crossings = group.in_rows() & group.in_columns();
    if (!crossings.empty() && level.makes(Behavior::blast)) {
        return Choice{Made::blast, crossings.first_in_reading_order()};
    }
    if (run.length >= 4 && level.makes(Behavior::line)) {
        return Choice{run.in_row ? Made::column_line : Made::row_line, run.middle()};
    }
    if (!group.squares.empty()) return Choice{Made::flyer, group.squares.first_in_reading_order()};
    return std::nullopt;
}

}  // namespace

CellSet make_specials(const Level& level, Board& board, const Matches& matches, CellSet swapped, CellSet cleared,
                      Wave* wave) {
    CellSet promising = matches.in_large_groups();
    CellSet made;
    while (!promising.empty()) {
        const CellSet cells = group_at(matches, promising.first());
        promising = promising - cells;
        const auto choice =
            choose(level, {matches.row_threes & cells, matches.column_threes & cells, matches.squares & cells});
        if (!choice || (cells & cleared).empty()) continue;
        Position at = (cells & swapped).empty() ? choice->at : (cells & swapped).first();
        if (!cleared.has(at)) at = (cells & cleared).first_in_reading_order();
        board.put(level, at, {level.special(choice->kind, level.profile(board.block(at)).color)});
        made.add(at);
        if (wave != nullptr) wave->made.push_back({at, board.cell(at)});
    }
    return made;
}

}  // namespace match3
