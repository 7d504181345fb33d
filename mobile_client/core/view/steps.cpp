#include "view/steps.hpp"

#include <bitset>

namespace match3::client {
namespace {

using CellSet = std::bitset<max_cells>;

// Gravity is such that a wave's longest fall ends with it, but never weaker than for a fall of this many cells.
constexpr float gentlest_fall = 2;
constexpr float swell = 0.25F;
constexpr float swap_lift = 0.14F;

match3_sprite& add_block(Sprites& sprites, Cell cell, Point at, float size = 1) {
    match3_sprite& added = sprites.emplace_back(sprite(MATCH3_SPRITE_BLOCK, at, size, cell.block));
    added.value = cell.counter;
    return added;
}

void draw_all_but(const CellSet& busy, const Grid& grid, Sprites& sprites) {
    for (int i = 0; i < grid.size(); ++i) {
        if (!busy[i]) add_block(sprites, grid[i], center(grid.position(i)));
    }
}

void draw_swap(const Step& step, float t, Sprites& sprites) {
    const auto [from, to] = step.wave.moved.front();
    draw_all_but(CellSet().set(step.after.index(from)).set(step.after.index(to)), step.after, sprites);
    const float part = ease_out_back(t);
    add_block(sprites, step.after[from], between(center(to), center(from), part), 1 - swap_lift * hump(t));
    add_block(sprites, step.after[to], between(center(from), center(to), step.lead + (1 - step.lead) * part),
              1 + swap_lift * hump(t));
}

void draw_cleared(const Step& step, match3_time now, Sprites& sprites) {
    const float swollen = ease_out(progress(now, step.start, burst_ms));
    const float gone = ease_in(progress(now, step.start + burst_ms, gone_ms - burst_ms));
    if (gone >= 1) return;
    for (const Position at : step.wave.cleared) {
        add_block(sprites, step.before[at], center(at), (1 + swell * swollen) * (1 - gone)).flash = 0.85F * swollen;
    }
}

void draw_wave(const Step& step, match3_time now, Sprites& sprites) {
    const Grid& grid = step.after;
    CellSet made;
    for (const Placement& special : step.wave.made) made.set(grid.index(special.at));
    const float born = progress(now, step.start + burst_ms, wave_ms - burst_ms);
    const auto add_survivor = [&](Position to, Point at, Position source) {
        const bool is_new = grid.contains(source) && made[grid.index(source)];
        add_block(sprites, grid[to], at, is_new ? ease_out_back(born) : 1).flash = is_new ? 1 - born : 0;
    };

    // Falling blocks come first, so that they pass behind those that stay.
    CellSet fell;
    const match3_time release = step.start + fall_from_ms;
    for (const Fall& fall : falls(step)) {
        fell.set(grid.index(fall.to));
        const Position source{static_cast<int>(fall.from.x), static_cast<int>(std::floor(fall.from.y))};
        const float part = ease_in(progress(now, release, fall.lands - release));
        add_survivor(fall.to, between(fall.from, center(fall.to), part), source);
    }
    for (int i = 0; i < grid.size(); ++i) {
        if (!fell[i]) add_survivor(grid.position(i), center(grid.position(i)), grid.position(i));
    }
    draw_cleared(step, now, sprites);
}

void draw_shuffle(const Step& step, float t, Sprites& sprites) {
    const Grid& grid = step.after;
    std::array<Position, max_cells> sources;
    CellSet busy;
    for (const Placement& recolored : step.wave.changed) {
        busy.set(grid.index(recolored.at));
        sources[grid.index(recolored.at)] = recolored.at;
    }
    for (const Movement& movement : step.wave.moved) {
        busy.set(grid.index(movement.to));
        sources[grid.index(movement.to)] = movement.from;
    }
    draw_all_but(busy, grid, sprites);

    const Point middle{static_cast<float>(grid.width()) / 2, static_cast<float>(grid.height()) / 2};
    const float part = ease_in_out(t);
    for (int i = 0; i < grid.size(); ++i) {
        if (!busy[i]) continue;
        const Point straight = between(center(sources[i]), center(grid.position(i)), part);
        const Cell cell = t < 0.5F ? step.before[sources[i]] : grid[i];
        add_block(sprites, cell, between(straight, middle, 0.35F * hump(part)), 1 - 0.3F * hump(t)).angle =
            2 * pi * part;
    }
}

/// Blocks spring up in a diagonal sweep.
void draw_deal(const Step& step, float t, Sprites& sprites) {
    const Grid& grid = step.after;
    for (int i = 0; i < grid.size(); ++i) {
        const Position at = grid.position(i);
        const float turn = static_cast<float>(at.x + at.y) / static_cast<float>(grid.width() + grid.height());
        add_block(sprites, grid[i], center(at), ease_out_back(std::clamp(2 * t - turn, 0.0F, 1.0F)));
    }
}

void draw_fade(const Step& step, float t, Sprites& sprites) {
    CellSet differs;
    for (const Position at : step.wave.cleared) differs.set(step.after.index(at));
    for (int i = 0; i < step.after.size(); ++i) {
        if (step.before[i] != step.after[i]) differs.set(i);
        if (!differs[i]) continue;
        const Point at = center(step.after.position(i));
        add_block(sprites, step.before[i], at).opacity = 1 - t;
        add_block(sprites, step.after[i], at).opacity = t;
    }
    draw_all_but(differs, step.after, sprites);
}

void drop_empty_cells(Sprites& sprites) {
    const auto empty = [](const match3_sprite& each) {
        return each.kind == MATCH3_SPRITE_BLOCK && each.block == no_block;
    };
    sprites.erase(std::remove_if(sprites.begin(), sprites.end(), empty), sprites.end());
}

}  // namespace

std::vector<Fall> falls(const Step& wave) {
    std::vector<Fall> all;
    all.reserve(wave.wave.moved.size() + wave.wave.entered.size());
    for (const Movement& movement : wave.wave.moved) all.push_back({center(movement.from), movement.to});
    std::array<int, max_board_side> stacked{};
    for (const Placement& piece : wave.wave.entered) {
        all.push_back({center({piece.at.x, -++stacked[piece.at.x]}), piece.at});
    }

    float longest = gentlest_fall;
    for (const Fall& fall : all) longest = std::max(longest, length(center(fall.to) - fall.from));
    for (Fall& fall : all) {
        const float part = std::sqrt(length(center(fall.to) - fall.from) / longest);
        const auto airborne = static_cast<match3_time>(part * static_cast<float>(wave_ms - fall_from_ms));
        fall.lands = wave.start + fall_from_ms + std::max<match3_time>(airborne, 1);
    }
    return all;
}

void draw_at_rest(const Grid& grid, Sprites& sprites) {
    draw_all_but({}, grid, sprites);
    drop_empty_cells(sprites);
}

void draw(const Step& step, match3_time now, Sprites& sprites) {
    const float t = progress(now, step.start, step.duration);
    if (step.fades) {
        draw_fade(step, t, sprites);
    } else {
        switch (step.kind) {
            case Step::Kind::swap: draw_swap(step, t, sprites); break;
            case Step::Kind::wave: draw_wave(step, now, sprites); break;
            case Step::Kind::shuffle: draw_shuffle(step, t, sprites); break;
            case Step::Kind::deal: draw_deal(step, t, sprites); break;
        }
    }
    drop_empty_cells(sprites);
}

}  // namespace match3::client
