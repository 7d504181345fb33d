#include "tests/reference/specials.hpp"

#include <algorithm>

namespace match3::reference {
namespace {

using enum Match::Shape;

Cell special(const LevelSpec& level, Behavior behavior, Color color, bool clears_row = false) {
    return {special_block(level, behavior, color, clears_row)};
}

Cells cells_in(const Group& group, Match::Shape shape) {
    Cells cells;
    for (const Match& match : group) {
        if (match.shape == shape) cells.insert(cells.end(), match.cells.begin(), match.cells.end());
    }
    std::ranges::sort(cells, reads_before);
    return cells;
}

std::optional<Placement> earned(const Field& field, const Group& group, Seen& seen) {
    const Color color = field.color(group[0].cells[0]);
    Match longest{row, {}};
    for (const Match& match : group) {
        if (match.shape != square && match.cells.size() > longest.cells.size()) longest = match;
    }
    const auto middle = [&] { return longest.cells[(longest.cells.size() - 1) / 2]; };
    Cells crossings = cells_in(group, row);
    std::erase_if(crossings, [&](Position at) { return !holds(cells_in(group, column), at); });
    const Cells squares = cells_in(group, square);

    if (field.makes(Behavior::bomb) && longest.cells.size() >= 5) {
        ++seen["bomb made"];
        return Placement{middle(), special(*field.level, Behavior::bomb, Color::none)};
    }
    if (field.makes(Behavior::blast) && !crossings.empty()) {
        ++seen["blast made"];
        return Placement{crossings[0], special(*field.level, Behavior::blast, color)};
    }
    if (field.makes(Behavior::line) && longest.cells.size() >= 4) {
        ++seen["line made"];
        return Placement{middle(), special(*field.level, Behavior::line, color, longest.shape == column)};
    }
    if (!squares.empty()) {
        ++seen["flyer made"];
        return Placement{squares[0], special(*field.level, Behavior::flyer, color)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Placement> special_for(const Field& field, Group group, const Cells& swapped, Seen& seen) {
    std::ranges::sort(group, [](const Match& a, const Match& b) {
        return a.cells[0] != b.cells[0] ? reads_before(a.cells[0], b.cells[0]) : a.shape < b.shape;
    });
    std::optional<Placement> made = earned(field, group, seen);
    if (made && field.level->tap_specials) ++seen["tap special made"];
    for (const Match& match : group) {
        for (const Position at : swapped) {
            if (made && holds(match.cells, at)) made->at = at;
        }
    }
    return made;
}

}  // namespace match3::reference
