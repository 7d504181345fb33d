#include "match3/rules/chutes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace match3 {
namespace {

/// Where a straight way from `at` past holes ends: in a cell, just off the board, or nowhere if a wall is in it.
std::optional<Position> look_along(const Grid& board, const Walls& walls, Position at, Direction direction) {
    do {
        if (walls.on_side(direction).has(at)) return std::nullopt;
        at = step(at, direction);
    } while (board.contains(at) && board[at].floor == Floor::hole);
    return at;
}

class Survey {
public:
    Survey(const Grid& board, const Terrain& terrain) : board_(board), terrain_(terrain), walls_(terrain.walls) {
        for (const Portal& portal : terrain.portals) cut_off_.add(portal.to);
        for (const Spawner& spawner : terrain.spawners) cut_off_.add(spawner.at);
    }

    /// The cell that a block falls to next, if there is one.
    [[nodiscard]] std::optional<Chute::Link> next(Chute::Link link) const {
        for (const Portal& portal : terrain_.portals) {
            if (portal.from == link.at) return Chute::Link{portal.to, link.portals + 1};
        }
        const auto at = look_along(board_, walls_, link.at, terrain_.direction);
        if (!at || !board_.contains(*at) || cut_off_.has(*at)) return std::nullopt;
        return Chute::Link{*at, link.portals};
    }

    [[nodiscard]] Chute chute_from(Position first) const {
        Chute chute{.lane = lane_of(first, terrain_.direction)};
        for (std::optional link = Chute::Link{first}; link; link = next(*link)) {
            chute.links.push_back(*link);
            chute.cells.add(link->at);
        }
        for (std::size_t i = 0; i < terrain_.spawners.size(); ++i) {
            if (terrain_.spawners[i].at == first) chute.spawner = static_cast<int>(i);
        }
        const auto before = look_along(board_, walls_, first, opposite(terrain_.direction));
        const bool dry = std::count(terrain_.dry_lanes.begin(), terrain_.dry_lanes.end(), chute.lane) != 0;
        chute.fed = chute.spawner >= 0 || (before && !board_.contains(*before) && !dry);
        return chute;
    }

private:
    const Grid& board_;
    const Terrain& terrain_;
    Walls walls_;
    /// The cells that nothing falls into from the one before them in their lane.
    CellSet cut_off_;
};

}  // namespace

Walls::Walls(const std::vector<Wall>& walls) {
    for (const Wall& wall : walls) (wall.first.y == wall.second.y ? right_ : below_).add(wall.first);
}

int depth_of(Position at, Direction direction, int width, int height) {
    switch (direction) {
        case Direction::down: return at.y;
        case Direction::up: return height - 1 - at.y;
        case Direction::left: return width - 1 - at.x;
        case Direction::right: break;
    }
    return at.x;
}

std::vector<Chute> find_chutes(const Grid& board, const Terrain& terrain) {
    const Survey survey(board, terrain);
    CellSet cells;
    CellSet followers;
    for (int i = 0; i < board.size(); ++i) {
        if (board[i].floor == Floor::hole) continue;
        cells.add(board.position(i));
        if (const auto next = survey.next({board.position(i)})) followers.add(next->at);
    }
    std::vector<Chute> chutes;
    for (const Position first : cells - followers) chutes.push_back(survey.chute_from(first));
    const auto rank = [&](const Chute& chute) {
        return std::pair(chute.lane, depth_of(chute.links[0].at, terrain.direction, board.width(), board.height()));
    };
    std::sort(chutes.begin(), chutes.end(), [&](const Chute& a, const Chute& b) { return rank(a) < rank(b); });
    return chutes;
}

}  // namespace match3
