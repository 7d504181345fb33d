#include "tests/reference/paths.hpp"

#include <algorithm>
#include <cstdlib>

namespace match3::reference {
namespace {

using enum Direction;

bool lanes_are_columns(const LevelSpec& level) {
    return level.terrain.direction == down || level.terrain.direction == up;
}

int depths(const LevelSpec& level) {
    return lanes_are_columns(level) ? level.board.height() : level.board.width();
}

/// Goes along the lane past any holes, to a cell or off the board. Nothing if that crosses a wall.
std::optional<Position> walk(const LevelSpec& level, Position at, int step) {
    for (;;) {
        const Position next = cell_at(level, lane(level, at), depth(level, at) + step);
        if (is_walled(level, at, next)) return std::nullopt;
        if (!level.board.contains(next) || level.board[next].floor != Floor::hole) return next;
        at = next;
    }
}

std::optional<Position> next_cell(const LevelSpec& level, Position at) {
    if (const auto other_end = portal_from(level, at)) return other_end;
    const auto next = walk(level, at, 1);
    if (!next || !level.board.contains(*next) || spawner_at(level, *next) != nullptr) return std::nullopt;
    return std::ranges::count(level.terrain.portals, *next, &Portal::to) == 0 ? next : std::nullopt;
}

bool is_fed(const LevelSpec& level, Position first) {
    if (spawner_at(level, first) != nullptr) return true;
    const auto before = walk(level, first, -1);
    return before && !level.board.contains(*before) &&
           std::ranges::count(level.terrain.dry_lanes, lane(level, first)) == 0;
}

}  // namespace

int lanes(const LevelSpec& level) {
    return lanes_are_columns(level) ? level.board.width() : level.board.height();
}

int lane(const LevelSpec& level, Position at) {
    return lanes_are_columns(level) ? at.x : at.y;
}

int depth(const LevelSpec& level, Position at) {
    const int along = lanes_are_columns(level) ? at.y : at.x;
    return level.terrain.direction == down || level.terrain.direction == right ? along : depths(level) - 1 - along;
}

Position cell_at(const LevelSpec& level, int lane, int depth) {
    const bool forward = level.terrain.direction == down || level.terrain.direction == right;
    const int along = forward ? depth : depths(level) - 1 - depth;
    return lanes_are_columns(level) ? Position{lane, along} : Position{along, lane};
}

Cells depth_order(const LevelSpec& level) {
    Cells cells;
    for (int deep = 0; deep < depths(level); ++deep) {
        for (int across = 0; across < lanes(level); ++across) cells.push_back(cell_at(level, across, deep));
    }
    return cells;
}

const Spawner* spawner_at(const LevelSpec& level, Position at) {
    const auto found = std::ranges::find(level.terrain.spawners, at, &Spawner::at);
    return found != level.terrain.spawners.end() ? &*found : nullptr;
}

std::optional<Position> portal_from(const LevelSpec& level, Position at) {
    const auto found = std::ranges::find(level.terrain.portals, at, &Portal::from);
    return found != level.terrain.portals.end() ? std::optional(found->to) : std::nullopt;
}

std::vector<PlainChute> plain_chutes(const LevelSpec& level) {
    Cells cells = depth_order(level);
    std::erase_if(cells, [&](Position at) { return level.board[at].floor == Floor::hole; });
    std::ranges::stable_sort(cells, {}, [&](Position at) { return lane(level, at); });
    Cells followers;
    for (const Position at : cells) {
        if (const auto next = next_cell(level, at)) followers.push_back(*next);
    }
    std::vector<PlainChute> chutes;
    for (const Position first : cells) {
        if (holds(followers, first)) continue;
        chutes.push_back({{}, is_fed(level, first)});
        for (std::optional at = first; at; at = next_cell(level, *at)) chutes.back().cells.push_back(*at);
    }
    return chutes;
}

const PlainChute& chute_of(const std::vector<PlainChute>& chutes, Position at) {
    const auto found = std::ranges::find_if(chutes, [&](const PlainChute& each) { return holds(each.cells, at); });
    MATCH3_CHECK(found != chutes.end());
    return *found;
}

bool is_slope(const LevelSpec& level, Position from, Position to) {
    if (std::abs(lane(level, to) - lane(level, from)) != 1 || depth(level, to) != depth(level, from) + 1) return false;
    const auto is_open = [&](Position corner) {
        return !is_walled(level, from, corner) && !is_walled(level, corner, to);
    };
    return is_open({from.x, to.y}) || is_open({to.x, from.y});
}

}  // namespace match3::reference
