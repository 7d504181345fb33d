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
        }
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
    match3_target target{.count = read_number(bytes, 1)};
    for (Fields field(bytes); field.next();) {
        for (std::uint32_t kind = MATCH3_TARGET_COLOR; kind <= MATCH3_TARGET_JELLY; ++kind) {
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

}  // namespace

Snapshot read_snapshot(std::string_view bytes) {
    Snapshot snapshot{.body = bytes};
    int width = 0;
    int height = 0;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case delimited(1): snapshot.game_id = field.bytes(); break;
            case varint(2): snapshot.mode = field.uint32(); break;
            case varint(3): snapshot.seat = field.uint32(); break;
            case delimited(4): snapshot.level = field.bytes(); break;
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
    return snapshot;
}

}  // namespace match3::client
