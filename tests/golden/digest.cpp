#include "tests/golden/digest.hpp"

#include "tests/golden/player.hpp"

namespace match3::golden {

void Digest::mix(std::int64_t number) {
    for (int shift = 0; shift < 64; shift += 8) {
        hash_ = (hash_ ^ (static_cast<std::uint64_t>(number) >> shift & 0xff)) * 0x100000001b3;
    }
}

std::string Digest::hex() const {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[hash_ >> shift & 15];
    return text;
}

void Digest::add_game(const Game& game) {
    const Grid grid = game.board(0).grid();
    for (int i = 0; i < grid.size(); ++i) add(pack(grid[i]));

    const Standing& standing = game.standing(0);
    add(game.number(0), standing.score, standing.moves, standing.moves_left, standing.settled.count());
    for (const auto left : standing.targets_left) add(left);
    for (const Booster booster : boosters_in(game.rules())) add(standing.boosters[booster]);
    add(game.deadline().value_or(GameTime(-1)).count(), game.time_left(game.time()).count(), game.offer().value_or(0));

    if (const auto& ending = game.ending()) {
        for (const SeatResult& seat : ending->seats)
            add(ending->reason, seat.verdict, seat.score, seat.moves, seat.stars);
    } else {
        for (const auto& [from, to] : game.legal(0).list()) add(from.x, from.y, to.x, to.y);
    }
}

void Digest::add_diff(const Diff& diff) {
    add(diff.swap.has_value(), diff.waves.size(), diff.aftermath.has_value(), diff.shuffle.has_value(), diff.bonus);
    if (diff.swap) add(diff.swap->from.x, diff.swap->from.y, diff.swap->to.x, diff.swap->to.y);
    for (const Wave& wave : diff.waves) add_wave(wave);
    if (diff.aftermath) add_wave(*diff.aftermath);
    if (diff.shuffle) add_wave(*diff.shuffle);
    for (const Wave& wave : diff.finale) add_wave(wave);
}

void Digest::add_wave(const Wave& wave) {
    add(wave.points, wave.cleared.size(), wave.moved.size(), wave.shots.size(), wave.slides.size());
    for (const Position at : wave.cleared) add(at.x, at.y);
    for (const auto* list : {&wave.changed, &wave.made, &wave.entered}) {
        add(list->size());
        for (const auto& [at, cell] : *list) add(at.x, at.y, pack(cell));
    }
    for (const auto& [from, to] : wave.moved) add(from.x, from.y, to.x, to.y);
    for (const auto& [rest, step] : wave.slides) add(rest.x, rest.y, step.from.x, step.from.y, step.to.x, step.to.y);
    for (const auto& [at, what] : wave.shots) {
        add(at.x, at.y, what.index());
        if (const auto* area = std::get_if<Area>(&what)) add(area->left, area->top, area->right, area->bottom);
        if (const auto* color = std::get_if<Color>(&what)) add(*color);
        if (const auto* landing = std::get_if<Position>(&what)) add(landing->x, landing->y);
    }
    for (const std::uint32_t count : wave.collected) add(count);
    for (const Position at : wave.sources) add(at.x, at.y);
    for (const auto& [from, to] : wave.emitted) add(from.x, from.y, to.x, to.y);
    for (const std::uint32_t treasure : wave.found) add(treasure);
}

}  // namespace match3::golden
