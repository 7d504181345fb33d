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

[[gnu::noinline]] CellSet make_specials(const Level& level, Board& board, const Matches& matches, CellSet swapped,
                                        CellSet cleared, Wave* wave) {
    CellSet promising = matches.in_large_groups();
    CellSet made;
    while (!promising.empty()) {
        const CellSet cells = groups_at(matches, CellSet(promising.first()));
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

std::optional<Placement> turn_into_special(const Level& level, Table& table, Behavior behavior, Stream& stream) {
    Board& board = table.board;
    const CellSet pieces = board.with_trait(trait::plain);
    if (pieces.empty()) return std::nullopt;
    const Position at = pieces.nth(stream.below(table.seed, pieces.count()));
    Made kind = (at.x + at.y) % 2 == 0 ? Made::row_line : Made::column_line;
    if (behavior == Behavior::blast) kind = Made::blast;
    if (behavior == Behavior::bomb) kind = Made::bomb;
    if (behavior == Behavior::flyer) kind = Made::flyer;
    board.put(level, at, {level.special(kind, level.profile(board.block(at)).color)});
    return Placement{at, board.cell(at)};
}

}  // namespace match3
