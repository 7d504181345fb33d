#include "terrain.hpp"

#include <algorithm>
#include <optional>

#include "match3/rules/board.hpp"

namespace match3 {
namespace {

// A message stays one line.
constexpr std::size_t max_places_named = 6;

CellSet cells_in_runs(CellSet cells) {
    const CellSet row_middles = cells & cells.left() & cells.right();
    const CellSet column_middles = cells & cells.up() & cells.down();
    return row_middles | row_middles.left() | row_middles.right() | column_middles | column_middles.up() |
           column_middles.down();
}

}  // namespace

CellSet open_cells(const LevelSpec& spec) {
    CellSet open;
    for (int i = 0; i < spec.board.size(); ++i) {
        const Cell cell = spec.board[i];
        const bool has_profile = cell.block != no_block && cell.block <= spec.profiles.size();
        const bool stays = has_profile && spec.profiles[cell.block - 1].is_permanent();
        if (cell.floor != Floor::hole && !stays) open.add(spec.board.position(i));
    }
    return open;
}

std::vector<Position> listed(CellSet cells) {
    std::vector<Position> list;
    list.reserve(cells.count());
    for (const Position at : cells) list.push_back(at);
    std::stable_sort(list.begin(), list.end(), [](Position a, Position b) { return a.y < b.y; });
    return list;
}

std::string places(CellSet cells) {
    const std::vector<Position> list = listed(cells);
    std::string text;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (i == max_places_named) return text + " and " + std::to_string(list.size() - i) + " more";
        if (i > 0) text += i + 1 == list.size() ? " and " : ", ";
        text += std::to_string(list[i].x) + "," + std::to_string(list[i].y);
    }
    return text;
}

Reach::Reach(const Level& level)
    : level_(level),
      spec_(level.spec()),
      open_(open_cells(spec_)),
      has_shots_(level.uses(trait::special) || spec_.boosters[Booster::hammer] != 0 ||
                 spec_.boosters.has_row_or_column()) {
    for (const Chute& chute : level.chutes()) follow(chute);
    if (spec_.gravity == Gravity::slide) {
        for (const Position at : open_) steps_from(at) |= slides_from(at);
    }

    CellSet sources = cells_emitted_to();
    for (const Entrance& entrance : entrances_) sources.add(entrance.at);
    refilled_ = downstream_of(sources);

    CellSet dealt = open_;
    for (const Position at : spec_.empty_cells) dealt.remove(at);
    filled_ = refilled_ | downstream_of(dealt);
    matched_ = level.has(Behavior::bomb) || level.makes(Behavior::flyer) ? filled_ : cells_in_runs(filled_);
}

void Reach::follow(const Chute& chute) {
    bool fed = chute.fed;
    std::optional<Position> before;
    for (const Chute::Link& link : chute.links) {
        if (open_.has(link.at)) {
            if (fed) entrances_.push_back({link.at, &chute});
            if (before) steps_from(*before).add(link.at);
            fed = false;
            before = link.at;
        } else if (spec_.gravity == Gravity::slide) {
            fed = false;
            before.reset();
        }
    }
}

CellSet Reach::slides_from(Position at) const {
    const Direction direction = spec_.terrain.direction;
    const auto leads_on = [&](Position from, Direction side) {
        return spec_.board.contains(step(from, side)) && !level_.walls().on_side(side).has(from);
    };
    CellSet ends;
    for (const Direction side : is_sideways(direction) ? std::array{Direction::up, Direction::down}
                                                       : std::array{Direction::left, Direction::right}) {
        if ((leads_on(at, side) && leads_on(step(at, side), direction)) ||
            (leads_on(at, direction) && leads_on(step(at, direction), side))) {
            ends.add(step(step(at, side), direction));
        }
    }
    return ends & open_;
}

CellSet Reach::downstream_of(CellSet cells) const {
    for (CellSet fresh = cells; !fresh.empty();) {
        CellSet next;
        for (const Position at : fresh) next |= steps_from(at);
        fresh = next - cells;
        cells |= next;
    }
    return cells;
}

/// A generator fills only the empty cells that touch it. Elsewhere it replaces a piece, which fills nothing.
CellSet Reach::cells_emitted_to() const {
    CellSet generators;
    for (std::size_t i = 0; i < spec_.profiles.size(); ++i) {
        const Profile& profile = spec_.profiles[i];
        if (!profile.is_generator() || profile.delivers) continue;
        if (profile.swaps || profile.falls || profile.behavior == Behavior::growth) return open_;
        for (int cell = 0; cell < spec_.board.size(); ++cell) {
            if (spec_.board[cell].block == i + 1) generators.add(spec_.board.position(cell));
        }
    }
    return level_.walls().beside(generators) & open_;
}

CellSet Reach::joined_to(CellSet cells) const {
    for (CellSet before; cells != before;) {
        before = cells;
        cells |= level_.walls().beside(cells) & open_;
    }
    return cells;
}

CellSet Reach::leading_out(bool swaps) const {
    CellSet leading;
    for (const Position at : open_) {
        if (is_exit(spec_.board[at].floor)) leading.add(at);
    }
    for (CellSet before; leading != before;) {
        before = leading;
        if (swaps) leading |= level_.walls().beside(leading & filled_) & open_;
        for (const Position at : open_ - leading) {
            if (!(steps_from(at) & leading).empty()) leading.add(at);
        }
    }
    return leading;
}

}  // namespace match3
