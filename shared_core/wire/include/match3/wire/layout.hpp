// How a diff lies in the messages of play.proto. `Writer` and `Reader` both follow these descriptions, so a new field
// is one line here. Fields stand in the order of their numbers, in which libprotobuf writes them too.
//
// A codec has these operations:
//   field(number, value)           a number, or a message that is described in turn and may be optional
//   signed_field(number, value)    a sint32
//   packed(number, list, most)     a list of numbers, with one or several for each item
//   repeated(number, list, most)   a list of messages
//   one_of(first number, variant)  whose alternatives have consecutive numbers
#pragma once

#include <tuple>
#include <type_traits>

#include "match3/model/diff.hpp"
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
    auto& [cleared, changed, made, moved, entered, points, shots, slides, collected] = wave;
    codec.packed(1, cleared, max_cells);
    codec.packed(2, changed, max_cells);
    codec.packed(3, made, max_cells);
    codec.packed(4, moved, max_cells);
    codec.packed(5, entered, max_cells);
    codec.field(6, points);
    codec.repeated(7, shots, max_shots);
    codec.packed(8, slides, max_slides);
    codec.packed(9, collected, max_targets);
}

// Each side has a type of its own for these two, and for the state, which it describes itself.

void describe_boost(auto& codec, auto& boost) {
    codec.field(1, boost.booster);
    codec.field(2, boost.cells);
}

void describe_update(auto& codec, auto& update) {
    auto& [swap, waves, aftermath, shuffle, bonus] = update.diff;
    codec.field(1, swap);
    codec.repeated(2, waves, max_waves);
    codec.field(3, shuffle);
    codec.field(4, update.state);
    codec.field(5, aftermath);
    codec.field(6, update.boost);
    codec.field(7, bonus);
    codec.field(8, update.seat);
}

// The fields around a diff, for those who are built without the schema's classes.

struct ServerMessageField {
    enum { update = 5 };
};

struct SnapshotField {
    enum { cells = 14, state = 15 };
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
