// How a diff and a terrain lie in the messages of play.proto. `Writer` and `Reader` both follow these descriptions, so
// a new field is one line here. Fields stand in the order of their numbers, in which libprotobuf writes them too.
//
// A codec has these operations:
//   field(number, value)           a number, or a message that is described in turn and may be optional
//   signed_field(number, value)    a sint32
//   text(number, string)           a string
//   packed(number, list, most)     a list of numbers, with one or several for each item
//   repeated(number, list, most)   a list of messages
//   one_of(first number, variant)  whose alternatives have consecutive numbers
#pragma once

#include <tuple>
#include <type_traits>

#include "match3/model/diff.hpp"
#include "match3/model/terrain.hpp"
#include "match3/wire/limits.hpp"

namespace match3::wire {

/// A writer is given constants, and a reader values to fill in.
template <class Value, class Kind>
concept Is = std::is_same_v<std::remove_const_t<Value>, Kind>;

/// What travels as one number. A position is its cell's index, and a cell is packed.
template <class Value>
inline constexpr bool is_number =
    std::is_integral_v<Value> || std::is_enum_v<Value> || Is<Value, Position> || Is<Value, Cell>;

// What one item of a packed list is made of.

auto parts(Is<Placement> auto& placement) {
    return std::tie(placement.at, placement.cell);
}

auto parts(Is<Movement> auto& movement) {
    return std::tie(movement.from, movement.to);
}

auto parts(Is<Slide> auto& slide) {
    return std::tie(slide.rests_at, slide.step);
}

auto parts(Is<Wall> auto& wall) {
    return std::tie(wall.first, wall.second);
}

auto parts(Is<Portal> auto& portal) {
    return std::tie(portal.from, portal.to);
}

auto parts(Is<Treasure> auto& treasure) {
    return std::tie(treasure.top_left, treasure.bottom_right);
}

auto parts(Is<Spawn> auto& spawn) {
    return std::tie(spawn.piece, spawn.weight, spawn.most);
}

void describe(auto& codec, Is<Swap> auto& swap) {
    codec.field(1, swap.from.x);
    codec.field(2, swap.from.y);
    codec.field(3, swap.to.x);
    codec.field(4, swap.to.y);
}

void describe(auto& codec, Is<Area> auto& area) {
    codec.signed_field(1, area.left);
    codec.signed_field(2, area.top);
    codec.signed_field(3, area.right);
    codec.signed_field(4, area.bottom);
}

void describe(auto& codec, Is<Shot> auto& shot) {
    auto& [at, what] = shot;
    codec.field(1, at);
    codec.one_of(2, what);
}

void describe(auto& codec, Is<Wave> auto& wave) {
    // A member that is added to `Wave` and not here fails to compile.
    auto& [cleared, changed, made, moved, entered, points, shots, slides, collected, sources, emitted, found] = wave;
    codec.packed(1, cleared, max_cells);
    codec.packed(2, changed, max_cells);
    codec.packed(3, made, max_cells);
    codec.packed(4, moved, max_cells);
    codec.packed(5, entered, max_cells);
    codec.field(6, points);
    codec.repeated(7, shots, max_shots);
    codec.packed(8, slides, max_slides);
    codec.packed(9, collected, max_targets);
    codec.packed(10, sources, max_cells);
    codec.packed(11, emitted, max_emitted);
    codec.packed(12, found, max_treasures);
}

void describe(auto& codec, Is<Spawner> auto& spawner) {
    codec.field(1, spawner.at);
    codec.packed(2, spawner.spawns, max_spawns);
}

void describe(auto& codec, Is<FloorKind> auto& kind) {
    codec.text(1, kind.token);
    codec.field(2, kind.spread);
}

void describe(auto& codec, Is<CoverKind> auto& kind) {
    codec.text(1, kind.token);
    codec.field(2, kind.hides);
}

void describe(auto& codec, Is<Terrain> auto& terrain) {
    auto& [direction, catching_exits, walls, portals, spawners, dry_lanes, treasures, floors, covers] = terrain;
    codec.field(1, direction);
    codec.field(2, catching_exits);
    codec.packed(3, walls, max_walls);
    codec.packed(4, portals, max_portals);
    codec.repeated(5, spawners, max_cells);
    codec.packed(6, dry_lanes, max_board_side);
    codec.packed(7, treasures, max_treasures);
    codec.repeated(8, floors, max_kinds);
    codec.repeated(9, covers, max_kinds);
}

// Each side has a type of its own for these two, and for the state, which it describes itself.

void describe_boost(auto& codec, auto& boost) {
    codec.field(1, boost.booster);
    codec.field(2, boost.cells);
}

void describe_update(auto& codec, auto& update) {
    auto& [swap, waves, aftermath, shuffle, bonus, finale] = update.diff;
    codec.field(1, swap);
    codec.repeated(2, waves, max_waves);
    codec.field(3, shuffle);
    codec.field(4, update.state);
    codec.field(5, aftermath);
    codec.field(6, update.boost);
    codec.field(7, bonus);
    codec.field(8, update.seat);
    codec.repeated(9, finale, max_waves);
}

// The fields around a diff, for those who are built without the schema's classes.

struct ServerMessageField {
    enum { update = 5 };
};

struct SnapshotField {
    enum { cells = 14, state = 15, terrain = 18 };
};

struct StateField {
    enum {
        number = 1,
        checksum = 2,
        score = 3,
        moves = 4,
        time_left_ms = 5,
        hint = 6,
        ending = 7,
        secret = 8,
        moves_left = 9,
        targets_left = 10,
        boosters = 11,
        continue_offer = 12,
        turn = 13,
        finished = 14,
    };
};

struct TurnField {
    enum { seat = 1, round = 2, moves_left = 3, extra_move_earned = 4, scores = 5 };
};

}  // namespace match3::wire
