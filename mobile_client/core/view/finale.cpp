#include "view/finale.hpp"

#include <random>

#include "view/shots.hpp"
#include "view/waves.hpp"

namespace match3::client {
namespace {

using Kind = Effect::Kind;

// For the first degree of praise, and again for each further one.
constexpr std::size_t praised_blocks = 18;
// With more moves left than this, each comet stands for several.
constexpr std::uint32_t most_comets = 12;
// As a part of a comet's flight.
constexpr float between_comets = 0.25F;

std::optional<Position> like_neighbor(const Grid& grid, Position at, BlockId block) {
    for (const Position next : {Position{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}}) {
        if (grid.contains(next) && grid[next].block == block) return next;
    }
    return std::nullopt;
}

void flare(match3_time start, Point at, float radius, BlockId block, Timeline& timeline) {
    timeline.add({Kind::glow, start, at, at + Point{radius, 0}, block});
    timeline.add({Kind::ring, start, at, at + Point{radius, 0}, block});
    timeline.add({Kind::sparks, start, at, {}, block, 6});
}

}  // namespace

void add_praise(match3_time now, const Diff& diff, Timeline& timeline) {
    std::size_t cleared = 0;
    for (const Wave& wave : diff.waves) cleared += wave.cleared.size();
    const auto degree =
        static_cast<std::uint32_t>(std::min<std::size_t>(cleared / praised_blocks, MATCH3_BANNER_AMAZING));
    if (degree == 0) return;
    timeline.say(timeline.free_from(now), middle_of(timeline.rest()), MATCH3_SPRITE_BANNER, degree);
    timeline.cue(timeline.free_from(now), MATCH3_CUE_PRAISE, degree);
}

void add_aftermath(match3_time now, const Wave& aftermath, const Mirror& mirror, Timeline& timeline) {
    std::optional<Step> step = timeline.next_step(now, Step::Kind::change, aftermath);
    if (!step) return;
    step->fates.resize(step->before.size());
    const match3_time start = step->start;
    std::optional<std::uint32_t> lowest;
    bool replaces = false;
    for (const auto& [cell, after] : aftermath.changed) {
        const Point at = center(cell);
        if (after.floor != step->before[cell].floor) {
            replaces = true;
            timeline.add({Kind::ring, start, at, at + Point{1, 0}});
            timeline.cue(start, MATCH3_CUE_SPREAD);
        }
        if (after.block == step->before[cell].block) {
            if (after.counter == step->before[cell].counter) continue;
            lowest = std::min<std::uint32_t>(lowest.value_or(UINT32_MAX), after.counter);
            timeline.add({Kind::pulse, start, at});
            if (after.counter > 0) continue;
            flare(start, at, 4, after.block, timeline);
            timeline.add({Kind::shake, start, at, at + Point{0.16F, 0}});
            continue;
        }
        replaces = true;
        if (traits_of(mirror, after).behavior == behavior::growth) {
            const std::optional<Position> parent = like_neighbor(step->before, cell, after.block);
            step->fates[step->before.index(cell)].joins = parent;
            if (parent) timeline.add({Kind::shiver, start, center(*parent)});
            timeline.cue(start, MATCH3_CUE_GROW);
        } else {
            flare(start, at, 1.2F, after.block, timeline);
            timeline.cue(start, MATCH3_CUE_MAKE);
        }
    }
    // The rules allow no time for an aftermath, so on a clock it takes none.
    const bool takes_time = replaces && mirror.game().time_limit_seconds == 0;
    timeline.add(std::move(*step), takes_time ? timeline.tweens[MATCH3_TWEEN_GROW].ms : 0);
    if (lowest == 0) {
        timeline.cue(start, MATCH3_CUE_FIRE, behavior::countdown);
        timeline.pause(now, timeline.tweens[MATCH3_TWEEN_FIRE].ms);
    } else if (lowest) {
        timeline.cue(start, MATCH3_CUE_TICK, *lowest);
    }
}

void add_bonus(match3_time now, const Diff& diff, const Mirror& mirror, Timeline& timeline) {
    const bool finale = !diff.finale.empty();
    std::optional<Step> step = timeline.next_step(now, Step::Kind::change, finale ? diff.finale.front() : Wave{});
    if (!step) return;
    const Grid& grid = step->before;
    const std::vector<Placement>& specials = step->wave.changed;
    step->fates.resize(grid.size());
    const std::uint32_t bonus = diff.bonus;
    const std::uint32_t moves =
        std::max(finale ? mirror.game().moves_left : bonus / std::max(mirror.game().move_bonus, 1U), 1U);
    const auto comets = specials.empty() ? std::min(moves, most_comets) : static_cast<std::uint32_t>(specials.size());
    const match3_time flight = timeline.tweens[MATCH3_TWEEN_FLY].ms;
    const match3_time start = step->start;
    timeline.say(start, middle_of(grid), MATCH3_SPRITE_BANNER, finale ? MATCH3_BANNER_FINALE : MATCH3_BANNER_BONUS);
    timeline.cue(start, MATCH3_CUE_PRAISE, MATCH3_BANNER_AMAZING);

    std::vector<Position> cells;
    cells.reserve(specials.size());
    for (const Placement& special : specials) cells.push_back(special.at);
    for (int i = 0; i < grid.size() && specials.empty(); ++i) {
        if (traits_of(mirror, grid[i]).swaps) cells.push_back(grid.position(i));
    }
    // However many comets there are, the last leaves no later than the last of `most_comets` would.
    const float gap = between_comets * most_comets / static_cast<float>(std::max(comets, most_comets));
    std::minstd_rand random(mirror.game().checksum);
    match3_time arrival = start;
    for (std::uint32_t i = 0; i < comets; ++i) {
        const auto share = [&](std::uint64_t total) {
            return static_cast<std::uint32_t>(total * (i + 1) / comets - total * i / comets);
        };
        const std::uint32_t points = bonus / moves * share(moves) + (i == 0 ? bonus % moves : 0);
        const match3_time sent = start + flight + scaled(flight, gap * static_cast<float>(i));
        arrival = sent + flight;
        Point at = middle_of(grid);
        if (!cells.empty()) {
            std::swap(cells[random() % cells.size()], cells.back());
            at = center(cells.back());
            step->fates[grid.index(cells.back())].hit = arrival - start;
            cells.pop_back();
        }
        timeline.add({Kind::comet, sent, {middle_of(grid).x, -1}, at, no_block, 0, flight});
        timeline.tally(sent, counter::moves, -std::int64_t{share(moves)});
        flare(arrival, at, 1, no_block, timeline);
        if (specials.empty()) timeline.add({Kind::pulse, arrival, at});
        if (points > 0) timeline.say(arrival, at, MATCH3_SPRITE_POINTS, points);
        timeline.tally(arrival, timeline.scorer, points);
        timeline.cue(arrival, MATCH3_CUE_BONUS, i + 1);
    }
    // The counting sets its length, which reduced motion does not shorten.
    const match3_time end = arrival + timeline.tweens[MATCH3_TWEEN_SCORE].ms;
    timeline.add(std::move(*step), end - start);
    timeline.pause(now, end - timeline.steps_end());
    for (std::uint32_t i = 1; i < diff.finale.size(); ++i) {
        add_wave(now, diff.finale[i], {.number = i, .in_finale = true}, mirror, timeline);
    }
}

}  // namespace match3::client
