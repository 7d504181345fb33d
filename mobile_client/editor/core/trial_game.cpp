#include "trial_game.hpp"

#include <algorithm>
#include <span>

#include "match3/bots/bots.hpp"
#include "match3/wire/write_update.hpp"

namespace match3::editor {
namespace {

using wire::StateField;

// The fields of the schema that only a server writes otherwise.
constexpr int refusal_field = 6;
constexpr int mode_field = 2;
constexpr int refused_as_no_match = 5;

void write_ending(wire::Writer& out, const Ending& ending) {
    out.field(1, ending.reason);
    out.nested(2, [&] {
        const SeatResult& result = ending.seats[0];
        out.field(1, result.verdict);
        out.field(2, result.score);
        out.field(3, result.moves);
        out.field(4, result.stars);
    });
}

void write_state(wire::Writer& out, const Game& game, GameTime now) {
    const Standing& standing = game.standing(0);
    const LevelSpec& spec = game.level().spec();
    const std::uint32_t sum = checksum(game.board(0).grid());
    out.field(StateField::number, game.number(0));
    out.fixed32(StateField::checksum, sum);
    out.field(StateField::score, standing.score);
    out.field(StateField::moves, standing.moves);
    out.field(StateField::time_left_ms, game.time_left(now).count());
    if (!game.ending() && !game.offer()) out.field(StateField::hint, hint(game.legal(0), sum));
    if (const auto& ending = game.ending()) out.nested(StateField::ending, [&] { write_ending(out, *ending); });
    if (spec.moves != 0) out.field(StateField::moves_left, standing.moves_left);
    out.packed(StateField::targets_left, std::span(standing.targets_left).first(spec.goal.targets.size()));
    out.nested(StateField::boosters, [&] {
        for (const Booster booster : all_boosters) out.field(static_cast<int>(booster), standing.boosters[booster]);
    });
    if (const auto offer = game.offer()) {
        out.nested(StateField::continue_offer, [&] {
            out.field(1, *offer);
            out.field(2, (game.deadline().value_or(now) - now).count());
            out.field(3, true);
        });
    }
}

}  // namespace

std::string TrialGame::position() const {
    const Grid grid = game_.board(0).grid();
    std::vector<char> buffer;
    wire::Writer out(buffer, grid.width());
    out.field(mode_field, game_.mode());
    out.packed(wire::SnapshotField::cells, std::span(&grid[0], grid.size()));
    out.nested(wire::SnapshotField::state, [&] { write_state(out, game_, {}); });
    return std::string(out.bytes());
}

std::string TrialGame::play(GameTime now, const Input::What& what) {
    // A server holds back a move that comes before the board has settled.
    Input input{.time = std::max({now, game_.time(), game_.standing(0).settled}), .what = what};
    if (const auto deadline = game_.deadline(); deadline && input.time >= *deadline) {
        input = {.time = *deadline, .what = Action::time_passed};
    }
    Diff diff;
    std::vector<char> buffer;
    wire::Writer out(buffer, game_.level().spec().board.width());
    if (game_.play(input, &diff)) {
        wire::write_update(out, game_, 0, input, diff, [&] { write_state(out, game_, input.time); });
    } else {
        // The board shows every refusal alike.
        out.nested(refusal_field, [&] {
            out.field(1, refused_as_no_match);
            out.field(2, game_.number(0));
        });
    }
    return std::string(out.bytes());
}

std::string TrialGame::pass_time(GameTime now) {
    const bool is_due = !game_.ending() && now >= game_.deadline().value_or(GameTime::max());
    return is_due ? play(now, Action::time_passed) : "";
}

}  // namespace match3::editor
