#include "wire/readers.hpp"

namespace match3::client {
namespace {

match3_area read_area(std::string_view bytes) {
    Area area;
    wire::Reader in(bytes);
    describe(in, area);
    return {area.left, area.top, area.right, area.bottom};
}

Profile read_profile(std::string_view bytes) {
    Profile profile;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): profile.token = field.bytes(); break;
            case varint(2): profile.traits.color = field.uint32(); break;
            case varint(3): profile.traits.swaps = field.boolean(); break;
            case varint(4): profile.traits.falls = field.boolean(); break;
            case varint(5): profile.traits.points = field.uint32(); break;
            case varint(6): profile.traits.plain = field.boolean(); break;
            case varint(7): profile.traits.indestructible = field.boolean(); break;
            case varint(8): profile.traits.layers = field.uint32(); break;
            case varint(9): profile.traits.behavior = field.uint32(); break;
            case delimited(10):
                require(profile.areas.size() < max_cells);
                profile.areas.push_back(read_area(field.bytes()));
                break;
            case varint(11): profile.traits.multiplier = field.uint32(); break;
            case varint(12): profile.traits.extra_moves = field.uint32(); break;
            case varint(13): profile.traits.extra_seconds = field.uint32(); break;
            case varint(14): profile.traits.attack = field.uint32(); break;
            case varint(15): profile.traits.taps = field.boolean(); break;
            case varint(16): profile.traits.width = field.uint32(); break;
            case varint(17): profile.traits.height = field.uint32(); break;
            case varint(18): profile.traits.hit_by = field.uint32(); break;
            case varint(19): profile.traits.only_color = field.uint32(); break;
            case varint(20): profile.traits.emits = field.uint32(); break;
            case varint(21): profile.traits.emit_count = field.uint32(); break;
            case varint(22): profile.traits.delivers = field.boolean(); break;
            case varint(23): profile.traits.endless = field.boolean(); break;
        }
    }
    for (std::uint32_t* side : {&profile.traits.width, &profile.traits.height}) {
        require(*side <= max_board_side);
        *side = std::max(*side, 1U);
    }
    return profile;
}

Tolerances read_touch(std::string_view bytes) {
    // A field that is left out is 0, which a level may mean.
    Tolerances touch{0, 0, 0, 0};
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case fixed32(1): touch.swipe_distance = field.float32(); break;
            case fixed32(2): touch.swipe_diagonal = field.float32(); break;
            case fixed32(3): touch.swipe_straight = field.float32(); break;
            case fixed32(4): touch.tap_reach = field.float32(); break;
        }
    }
    // With no distance, every tap would be a swipe.
    return touch.swipe_distance > 0 ? touch : Tolerances{};
}

Look read_look(std::string_view bytes) {
    Look look;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): look.title = field.bytes(); break;
            case delimited(2): look.theme = field.bytes(); break;
            case delimited(3): look.tile = field.bytes(); break;
            case delimited(4): look.tolerances = read_touch(field.bytes()); break;
            case delimited(5): look.tip = field.bytes(); break;
        }
    }
    return look;
}

match3_target read_target(std::string_view bytes) {
    match3_target target{.count = read_number(bytes, 1), .all = read_number(bytes, 9) != 0};
    for (Fields field(bytes); field.next();) {
        for (std::uint32_t kind = MATCH3_TARGET_COLOR; kind <= MATCH3_TARGET_TREASURES; ++kind) {
            if (field.key() != varint(kind)) continue;
            target.kind = kind;
            target.value = field.uint32();
        }
    }
    return target;
}

Goal read_goal(std::string_view bytes) {
    Goal goal;
    std::size_t stars = 0;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): goal.score = field.uint32(); break;
            case delimited(2):
                require(goal.targets.size() < max_targets);
                goal.targets.push_back(read_target(field.bytes()));
                break;
            case varint(3):
            case delimited(3):
                field.each_uint32([&](std::uint32_t score) {
                    if (stars < goal.star_scores.size()) goal.star_scores[stars++] = score;
                });
                break;
            case varint(4): goal.move_bonus = field.uint32(); break;
        }
    }
    return goal;
}

Grid make_grid(int width, int height, const std::vector<std::uint32_t>& cells, std::size_t profile_count) {
    for (const int side : {width, height}) require(side >= min_board_side && side <= max_board_side);
    Grid grid(width, height);
    require(cells.size() == static_cast<std::size_t>(grid.size()));
    for (int i = 0; i < grid.size(); ++i) {
        grid[i] = unpack(cells[i]);
        require(grid[i].block <= profile_count);
    }
    return grid;
}

std::string_view read_token(std::string_view kind) {
    std::string_view token;
    for (Fields field(kind); field.next();) {
        if (field.key() == delimited(1)) token = field.bytes();
    }
    return token;
}

void read_terrain(std::string_view bytes, const Grid& grid, Terrain& terrain) {
    std::uint32_t floors = 0;
    std::uint32_t covers = 0;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1):
                require(field.uint32() <= static_cast<std::uint32_t>(Direction::right));
                terrain.direction = static_cast<Direction>(field.uint32());
                break;
            case varint(2): terrain.catching_exits = field.boolean(); break;
            case delimited(5): {
                const std::uint32_t cell = read_number(field.bytes(), 1);
                require(cell < static_cast<std::uint32_t>(grid.size()) && terrain.spawners.size() < max_cells);
                terrain.spawners.push_back(grid.position(static_cast<int>(cell)));
                break;
            }
            case delimited(8):
                require(++floors < MATCH3_KIND_COUNT);
                terrain.floor_tokens[floors] = read_token(field.bytes());
                if (read_number(field.bytes(), 2) != 0) terrain.spreading_floors |= 1U << floors;
                break;
            case delimited(9):
                require(++covers < MATCH3_KIND_COUNT);
                terrain.cover_tokens[covers] = read_token(field.bytes());
                terrain.cover_hides[covers] = read_number(field.bytes(), 2) != 0;
                break;
        }
    }
    wire::Reader in(bytes, grid.width());
    const auto read_pairs = [&](int field_number, std::vector<Movement>& pairs, std::size_t most) {
        in.packed(field_number, pairs, most);
        for (const auto& [from, to] : pairs) require(grid.contains(from) && grid.contains(to));
    };
    in.packed(3, terrain.walls, std::size_t{2} * max_walls);
    require(terrain.walls.size() % 2 == 0);
    for (const std::uint32_t cell : terrain.walls) require(cell < static_cast<std::uint32_t>(grid.size()));
    read_pairs(4, terrain.portals, max_portals);
    read_pairs(7, terrain.treasures, max_treasures);
    std::vector<std::uint32_t> lanes;
    in.packed(6, lanes, max_board_side);
    for (const std::uint32_t lane : lanes) {
        require(lane < max_board_side);
        terrain.dry_lanes |= 1U << lane;
    }
}

}  // namespace

Snapshot read_snapshot(std::string_view bytes) {
    Snapshot snapshot{.body = bytes};
    int width = 0;
    int height = 0;
    std::string_view terrain;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): snapshot.game_id = field.bytes(); break;
            case varint(2): snapshot.mode = field.uint32(); break;
            case varint(3): snapshot.seat = field.uint32(); break;
            case delimited(4): snapshot.level = field.bytes(); break;
            case varint(6): snapshot.rules_version = field.uint32(); break;
            case delimited(7): snapshot.commitment = read_digest(field.bytes()); break;
            case delimited(8): snapshot.look = read_look(field.bytes()); break;
            case delimited(9): snapshot.goal = read_goal(field.bytes()); break;
            case delimited(10):
                snapshot.move_limit = read_number(field.bytes(), 1);
                snapshot.time_limit_seconds = read_number(field.bytes(), 2);
                break;
            case delimited(11):
                require(snapshot.profiles.size() < max_profiles);
                snapshot.profiles.push_back(read_profile(field.bytes()));
                break;
            case varint(12): width = field.int32(); break;
            case varint(13): height = field.int32(); break;
            case delimited(wire::SnapshotField::state): snapshot.state = read_state(field.bytes()); break;
            case delimited(wire::SnapshotField::terrain): terrain = field.bytes(); break;
            case varint(16): snapshot.watching = field.boolean(); break;
            case delimited(17):
                snapshot.turns = {read_number(field.bytes(), 1), read_number(field.bytes(), 2),
                                  read_number(field.bytes(), 3)};
                break;
        }
    }
    std::vector<std::uint32_t> cells;
    wire::Reader(bytes).packed(wire::SnapshotField::cells, cells, max_cells);
    snapshot.grid = make_grid(width, height, cells, snapshot.profiles.size());
    require(checksum(snapshot.grid) == snapshot.state.checksum);
    read_terrain(terrain, snapshot.grid, snapshot.terrain);
    return snapshot;
}

}  // namespace match3::client
