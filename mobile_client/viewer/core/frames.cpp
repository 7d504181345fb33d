#include "frames.hpp"

#include <span>

#include "match3/wire/write_update.hpp"

namespace match3::viewer {
namespace {

using wire::StateField;

/// A replay has no use for the hint, the boosters or an offer, and the page shows the clock and the ending itself.
void write_state(wire::Writer& out, const Game& game, Seat seat, const Grid& grid) {
    const LevelSpec& spec = game.level().spec();
    const Standing& standing = game.standing(seat);
    out.field(StateField::number, game.number(seat));
    out.fixed32(StateField::checksum, checksum(grid));
    out.field(StateField::score, standing.score);
    out.field(StateField::moves, standing.moves);
    if (spec.moves != 0) out.field(StateField::moves_left, standing.moves_left);
    out.packed(StateField::targets_left, std::span(standing.targets_left).first(spec.goal.targets.size()));
    wire::write_turn(out, game);
    out.field(StateField::finished, game.finished(seat));
}

}  // namespace

std::string encode_position(const Game& game, Seat seat) {
    const Grid grid = game.board(seat).grid();
    std::vector<char> buffer;
    wire::Writer out(buffer, grid.width());
    out.packed(wire::SnapshotField::cells, std::span(&grid[0], grid.size()));
    out.nested(wire::SnapshotField::state, [&] { write_state(out, game, seat, grid); });
    return std::string(out.bytes());
}

std::string encode_update(const Game& game, Seat seat, const Input& input, const Diff& diff) {
    const Grid grid = game.board(seat).grid();
    std::vector<char> buffer;
    wire::Writer out(buffer, grid.width());
    wire::write_update(out, game, seat, input, diff, [&] { write_state(out, game, seat, grid); });
    return std::string(out.bytes());
}

}  // namespace match3::viewer
