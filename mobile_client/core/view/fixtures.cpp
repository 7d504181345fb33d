#include "view/fixtures.hpp"

#include "view/shots.hpp"

namespace match3::client {
namespace {

void add(Sprites& sprites, std::uint32_t kind, Point at, std::size_t value, float angle = 0) {
    match3_sprite& added = sprites.emplace_back(sprite(kind, at));
    added.value = static_cast<std::uint32_t>(value);
    added.angle = angle;
}

/// A floor or a cover. Kind 0 has a kind of sprite to itself.
void add_layers(Sprites& sprites, std::uint32_t first, std::uint32_t other, Position at, int kind, int layers) {
    if (layers > 0) add(sprites, kind == 0 ? first : other, center(at), layers + MATCH3_LAYERS_PER_KIND * kind);
}

bool is_buried(const Grid& grid, const Terrain& terrain, Movement corners) {
    for (int y = corners.from.y; y <= corners.to.y; ++y) {
        for (int x = corners.from.x; x <= corners.to.x; ++x) {
            const Floor floor = grid[{x, y}].floor;
            if (layers_of(floor) > 0 && (terrain.spreading_floors >> kind_of(floor) & 1) == 0) return true;
        }
    }
    return false;
}

}  // namespace

std::optional<Position> head_of_lane(const Grid& grid, Direction direction, int lane) {
    Position at = is_sideways(direction) ? Position{direction == Direction::left ? grid.width() - 1 : 0, lane}
                                         : Position{lane, direction == Direction::up ? grid.height() - 1 : 0};
    while (grid.contains(at) && grid[at].floor == Floor::hole) at = step(at, direction);
    return grid.contains(at) ? std::optional(at) : std::nullopt;
}

Point middle_of_block(const Mirror& mirror, Position at, BlockId block) {
    const match3_profile& traits = traits_of(mirror, {block});
    const Point size{static_cast<float>(traits.width), static_cast<float>(traits.height)};
    return center(mirror.corner_of(at, block)) + (size - Point{1, 1}) * 0.5F;
}

match3_sprite treasure_sprite(Movement corners, std::uint32_t index) {
    match3_sprite treasure = sprite(MATCH3_SPRITE_TREASURE, between(center(corners.from), center(corners.to), 0.5F));
    treasure.width = static_cast<float>(corners.to.x - corners.from.x + 1);
    treasure.height = static_cast<float>(corners.to.y - corners.from.y + 1);
    treasure.value = index;
    return treasure;
}

bool lies_under_blocks(const match3_sprite& sprite) {
    return sprite.kind == MATCH3_SPRITE_JELLY || sprite.kind == MATCH3_SPRITE_FLOOR ||
           sprite.kind == MATCH3_SPRITE_TREASURE;
}

void draw_floors(const Grid& grid, const Terrain& terrain, Sprites& sprites) {
    for (std::uint32_t i = 0; i < terrain.treasures.size(); ++i) {
        if (is_buried(grid, terrain, terrain.treasures[i])) sprites.push_back(treasure_sprite(terrain.treasures[i], i));
    }
    for (int i = 0; i < grid.size(); ++i) {
        const Floor floor = grid[i].floor;
        add_layers(sprites, MATCH3_SPRITE_JELLY, MATCH3_SPRITE_FLOOR, grid.position(i), kind_of(floor),
                   layers_of(floor));
    }
}

void draw_covers(const Grid& grid, const Terrain& terrain, Sprites& sprites) {
    const Point to_edge = along(terrain.direction) * 0.5F;
    const float turn = terrain.direction == Direction::down ? 0 : heading(to_edge) - pi / 2;
    for (int i = 0; i < grid.size(); ++i) {
        const Cover cover = grid[i].cover;
        add_layers(sprites, MATCH3_SPRITE_LOCK, MATCH3_SPRITE_COVER, grid.position(i), kind_of(cover),
                   layers_of(cover));
    }
    for (std::size_t i = 0; i < terrain.walls.size(); i += 2) {
        const Position first = grid.position(static_cast<int>(terrain.walls[i]));
        const Position second = grid.position(static_cast<int>(terrain.walls[i + 1]));
        add(sprites, MATCH3_SPRITE_WALL, between(center(first), center(second), 0.5F), 0,
            first.y == second.y ? pi / 2 : 0);
    }
    for (int lane = 0; lane < max_board_side; ++lane) {
        const bool dry = (terrain.dry_lanes >> lane & 1) != 0;
        if (!dry && terrain.direction == Direction::down) continue;
        if (const auto head = head_of_lane(grid, terrain.direction, lane)) {
            add(sprites, dry ? MATCH3_SPRITE_WALL : MATCH3_SPRITE_FLOW, center(*head) - to_edge, 0, turn);
        }
    }
    for (int i = 0; i < grid.size(); ++i) {
        if (!is_exit(grid[i].floor)) continue;
        add(sprites, MATCH3_SPRITE_EXIT, center(grid.position(i)) + to_edge, terrain.catching_exits ? 1 : 0, turn);
    }
    for (std::size_t i = 0; i < terrain.portals.size(); ++i) {
        add(sprites, MATCH3_SPRITE_PORTAL_IN, center(terrain.portals[i].from) + to_edge, i, turn);
        add(sprites, MATCH3_SPRITE_PORTAL_OUT, center(terrain.portals[i].to) - to_edge, i, turn);
    }
    for (std::size_t i = 0; i < terrain.spawners.size(); ++i) {
        add(sprites, MATCH3_SPRITE_SPAWNER, center(terrain.spawners[i]) - to_edge, i, turn);
    }
}

void join_large_blocks(const Mirror& mirror, Sprites& sprites) {
    std::size_t kept = 0;
    for (match3_sprite each : sprites) {
        const auto block = static_cast<BlockId>(each.block);
        const match3_profile& traits = traits_of(mirror, {block});
        if (each.kind == MATCH3_SPRITE_BLOCK && traits.width * traits.height > 1) {
            const Position at{static_cast<int>(each.x), static_cast<int>(each.y)};
            if (mirror.corner_of(at, block) != at) continue;
            const Point offset = middle_of_block(mirror, at, block) - center(at);
            each.x += offset.x;
            each.y += offset.y;
            each.width *= static_cast<float>(traits.width);
            each.height *= static_cast<float>(traits.height);
        }
        sprites[kept++] = each;
    }
    sprites.erase(sprites.begin() + static_cast<std::ptrdiff_t>(kept), sprites.end());
}

}  // namespace match3::client
