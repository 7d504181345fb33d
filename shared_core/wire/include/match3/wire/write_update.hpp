// What the server and the replay viewer both write of a game.
#pragma once

#include "match3/rules/game.hpp"
#include "match3/wire/writer.hpp"

namespace match3::wire {

struct OutgoingBoost {
    Booster booster;
    Swap cells;

    friend void describe(Writer& out, const OutgoingBoost& boost) { describe_boost(out, boost); }
};

template <class Write>
struct OutgoingState {
    Write write;

    friend void describe(Writer& /*out*/, const OutgoingState& state) { state.write(); }
};

/// A `ServerMessage` with the `Update` that `input` caused at the seat's board. `diff` is what it did there, and
/// `write_state` writes the fields of the `State`.
template <class WriteState>
void write_update(Writer& out, const Game& game, Seat seat, const Input& input, const Diff& diff,
                  WriteState write_state) {
    struct {
        const Diff& diff;
        OutgoingState<WriteState> state;
        std::optional<OutgoingBoost> boost;
        Seat seat;
    } update{diff, {write_state}, std::nullopt, game.turn() ? input.seat : Seat{0}};
    if (const auto* boost = std::get_if<Boost>(&input.what); boost != nullptr && (input.seat == seat || game.turn())) {
        update.boost = OutgoingBoost{boost->booster(), boost->cells()};
    }
    out.nested(ServerMessageField::update, [&] { describe_update(out, update); });
}

/// The `turn` of a `State`, which only a duel has.
inline void write_turn(Writer& out, const Game& game) {
    const std::optional<Turn>& turn = game.turn();
    if (!turn) return;
    out.nested(StateField::turn, [&] {
        out.field(TurnField::seat, turn->seat);
        out.field(TurnField::round, turn->round);
        out.field(TurnField::moves_left, turn->moves_left);
        out.field(TurnField::extra_move_earned, turn->extra_move_earned);
        out.nested(TurnField::scores, [&] {
            for (Seat seat = 0; seat < game.seats(); ++seat) out.varint(game.standing(seat).score);
        });
    });
}

}  // namespace match3::wire
