#include <algorithm>

#include "match3/rules/level.hpp"

namespace match3 {
namespace {

std::string layered_mark(const std::string& name, int layers) {
    return '+' + name + (layers > 1 ? std::to_string(layers) : "");
}

}  // namespace

std::string token(const Level& level, Cell cell) {
    if (cell.floor == Floor::hole) return ".";
    const Terrain& terrain = level.spec().terrain;
    std::string text = "_";
    if (cell.block != no_block) {
        const Profile& profile = level.profile(cell.block);
        const bool counts = profile.layers > 1 || profile.behavior == Behavior::countdown;
        text = counts ? profile.token + std::to_string(cell.counter) : profile.token;
    }
    if (cell.cover == Cover::lock) text = '[' + text + ']';
    text.append(jelly_on(cell.floor), '~').append(is_exit(cell.floor) ? 1 : 0, '=');
    if (cell.cover > Cover::lock) {
        const int kind = kind_of(cell.cover);
        text += layered_mark(kind == 0 ? "LOCK" : terrain.covers[kind - 1].token, layers_of(cell.cover));
    }
    if (const int kind = kind_of(cell.floor); kind != 0) {
        text += layered_mark(terrain.floors[kind - 1].token, layers_of(cell.floor));
    }
    return text;
}

std::string terrain_marks(const Level& level, Position at) {
    const Terrain& terrain = level.spec().terrain;
    std::string marks;
    for (std::size_t i = 0; i < terrain.treasures.size(); ++i) {
        if (level.treasures()[i].has(at)) marks += "+T" + std::to_string(i + 1);
    }
    for (std::size_t i = 0; i < terrain.portals.size(); ++i) {
        if (terrain.portals[i].from == at) marks += "+IN" + std::to_string(i + 1);
        if (terrain.portals[i].to == at) marks += "+OUT" + std::to_string(i + 1);
    }
    for (const Spawner& spawner : terrain.spawners) {
        if (spawner.at == at) marks += "+SPAWN";
    }
    const bool starts_lane = !level.spec().board.contains(step(at, opposite(terrain.direction)));
    const std::vector<int>& dry = terrain.dry_lanes;
    if (starts_lane && std::count(dry.begin(), dry.end(), lane_of(at, terrain.direction)) != 0) marks += "+DRY";
    if (level.walls().on_side(Direction::right).has(at)) marks += "+|";
    if (level.walls().on_side(Direction::down).has(at)) marks += "+_";
    return marks;
}

std::vector<std::string> rows(const Level& level, const Grid& grid) {
    std::vector<std::string> lines(grid.height());
    for (int i = 0; i < grid.size(); ++i) {
        std::string& line = lines[grid.position(i).y];
        line += line.empty() ? "" : " ";
        line += token(level, grid[i]);
    }
    return lines;
}

}  // namespace match3
