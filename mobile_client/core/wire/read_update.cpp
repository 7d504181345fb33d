#include "wire/readers.hpp"

namespace match3::client {
namespace {

using wire::StateField;
using wire::TurnField;

Boosters read_boosters(std::string_view bytes) {
    Boosters boosters{};
    for (std::uint32_t booster = 1; booster < boosters.size(); ++booster)
        boosters[booster] = read_number(bytes, booster);
    return boosters;
}

match3_turn read_turn(std::string_view bytes) {
    match3_turn turn{};
    std::size_t seats = 0;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(TurnField::seat): turn.seat = field.uint32(); break;
            case varint(TurnField::round): turn.round = field.uint32(); break;
            case varint(TurnField::moves_left): turn.moves_left = field.uint32(); break;
            case varint(TurnField::extra_move_earned): turn.extra_move_earned = field.boolean(); break;
            case varint(TurnField::scores):
            case delimited(TurnField::scores):
                field.each_uint32([&](std::uint32_t score) {
                    require(seats < std::size(turn.scores));
                    turn.scores[seats++] = score;
                });
                break;
        }
    }
    // A host may use it as an index.
    require(turn.seat < std::size(turn.scores));
    return turn;
}

Ending read_ending(std::string_view bytes) {
    Ending ending;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(1): ending.reason = field.uint32(); break;
            case delimited(2):
                ending.seats.push_back(
                    {read_number(field.bytes(), 1), read_number(field.bytes(), 4), read_number(field.bytes(), 5)});
                break;
        }
    }
    require(ending.reason != 0);
    return ending;
}

}  // namespace

State read_state(std::string_view bytes) {
    State state;
    for (Fields field(bytes); field.next();) {
        switch (field.key()) {
            case varint(StateField::number): state.number = field.uint32(); break;
            case fixed32(StateField::checksum): state.checksum = field.uint32(); break;
            case varint(StateField::score): state.score = field.uint32(); break;
            case varint(StateField::moves): state.moves = field.uint32(); break;
            case varint(StateField::time_left_ms): state.time_left_ms = field.uint32(); break;
            case delimited(StateField::ending): state.ending = read_ending(field.bytes()); break;
            case delimited(StateField::secret): state.secret = read_digest(field.bytes()); break;
            case varint(StateField::moves_left): state.moves_left = field.uint32(); break;
            case delimited(StateField::boosters): state.boosters = read_boosters(field.bytes()); break;
            case delimited(StateField::continue_offer):
                state.continue_offer = {read_number(field.bytes(), 1), read_number(field.bytes(), 2),
                                        read_number(field.bytes(), 3) != 0};
                break;
            case delimited(StateField::turn): state.turn = read_turn(field.bytes()); break;
            case varint(StateField::finished): state.finished = field.boolean(); break;
        }
    }
    wire::Reader in(bytes);
    in.field(StateField::hint, state.hint);
    in.packed(StateField::targets_left, state.targets_left, max_targets);
    return state;
}

// The reader finds these two by their arguments' types.

void describe(wire::Reader& in, State& state) {
    state = read_state(in.bytes());
}

void describe(wire::Reader& in, Move& boost) {
    describe_boost(in, boost);
}

Update read_update(std::string_view bytes, int width) {
    Update update;
    wire::Reader in(bytes, width);
    describe_update(in, update);
    return update;
}

}  // namespace match3::client
