#include "frames.hpp"

#include <protozero/pbf_writer.hpp>

namespace match3::viewer {
namespace {

// It leaves out a nested message that is empty, so zeros are written too.
using protozero::pbf_writer;
using Packed = protozero::packed_field_uint32;

void write_cells(pbf_writer out, Swap swap) {
    std::uint32_t field = 0;
    for (const int part : {swap.from.x, swap.from.y, swap.to.x, swap.to.y}) out.add_int32(++field, part);
}

void write_shot(pbf_writer out, const Grid& grid, const Shot& shot) {
    out.add_uint32(1, grid.index(shot.at));
    if (const auto* area = std::get_if<Area>(&shot.what)) {
        pbf_writer edges(out, 2);
        std::uint32_t field = 0;
        for (const int edge : {area->left, area->top, area->right, area->bottom}) edges.add_sint32(++field, edge);
    }
    if (const auto* color = std::get_if<Color>(&shot.what)) out.add_enum(3, static_cast<int>(*color));
    if (const auto* target = std::get_if<Position>(&shot.what)) out.add_uint32(4, grid.index(*target));
}

void write_wave(pbf_writer out, const Grid& grid, const Wave& wave) {
    const auto place = [&](std::uint32_t field, const std::vector<Placement>& placements) {
        Packed pairs(out, field);
        for (const Placement& placement : placements) {
            pairs.add_element(grid.index(placement.at));
            pairs.add_element(pack(placement.cell));
        }
    };
    {
        Packed cleared(out, 1);
        for (const Position at : wave.cleared) cleared.add_element(grid.index(at));
    }
    place(2, wave.changed);
    place(3, wave.made);
    {
        Packed moved(out, 4);
        for (const Movement& step : wave.moved) {
            for (const Position at : {step.from, step.to}) moved.add_element(grid.index(at));
        }
    }
    place(5, wave.entered);
    out.add_uint32(6, wave.points);
    for (const Shot& shot : wave.shots) write_shot({out, 7}, grid, shot);
    {
        Packed slides(out, 8);
        for (const Slide& slide : wave.slides) {
            for (const Position at : {slide.rests_at, slide.step.from, slide.step.to}) {
                slides.add_element(grid.index(at));
            }
        }
    }
    out.add_packed_uint32(9, wave.collected.begin(), wave.collected.end());
}

void write_state(pbf_writer out, const Game& game, Seat seat, const Grid& grid) {
    const LevelSpec& spec = game.level().spec();
    const Standing& standing = game.standing(seat);
    out.add_uint32(1, game.number(seat));
    out.add_fixed32(2, checksum(grid));
    out.add_uint32(3, standing.score);
    out.add_uint32(4, standing.moves);
    if (spec.moves != 0) out.add_uint32(9, standing.moves_left);
    out.add_packed_uint32(10, standing.targets_left.begin(), standing.targets_left.begin() + spec.goal.targets.size());
    if (const auto& turn = game.turn()) {
        pbf_writer inner(out, 13);
        inner.add_uint32(1, turn->seat);
        inner.add_uint32(2, turn->round);
        inner.add_uint32(3, turn->moves_left);
        inner.add_bool(4, turn->extra_move_earned);
        const std::array scores{game.standing(0).score, game.standing(1).score};
        inner.add_packed_uint32(5, scores.begin(), scores.end());
    }
    out.add_bool(14, game.finished(seat));
}

}  // namespace

std::string encode_position(const Game& game, Seat seat) {
    const Grid grid = game.board(seat).grid();
    std::string bytes;
    pbf_writer out(bytes);
    {
        Packed cells(out, 14);
        for (int i = 0; i < grid.size(); ++i) cells.add_element(pack(grid[i]));
    }
    write_state({out, 15}, game, seat, grid);
    return bytes;
}

std::string encode_update(const Game& game, Seat seat, const Input& input, const Diff& diff) {
    const Grid grid = game.board(seat).grid();
    std::string update;
    pbf_writer out(update);
    if (diff.swap) write_cells({out, 1}, *diff.swap);
    for (const Wave& wave : diff.waves) write_wave({out, 2}, grid, wave);
    if (diff.shuffle) write_wave({out, 3}, grid, *diff.shuffle);
    write_state({out, 4}, game, seat, grid);
    if (diff.aftermath) write_wave({out, 5}, grid, *diff.aftermath);
    if (const auto* boost = std::get_if<Boost>(&input.what); boost != nullptr && (input.seat == seat || game.turn())) {
        pbf_writer inner(out, 6);
        inner.add_enum(1, static_cast<int>(boost->booster()));
        write_cells({inner, 2}, boost->cells());
    }
    out.add_uint32(7, diff.bonus);
    if (game.turn()) out.add_uint32(8, input.seat);

    std::string message;
    pbf_writer(message).add_message(5, update);
    return message;
}

}  // namespace match3::viewer
