#include "view/steps.hpp"

#include <bitset>

#include "view/fixtures.hpp"

namespace match3::client {
namespace {

using CellSet = std::bitset<max_cells>;

constexpr float swell = 0.25F;
constexpr float swap_lift = 0.14F;

match3_sprite block_sprite(Cell cell, Point at, float size = 1) {
    match3_sprite block = sprite(MATCH3_SPRITE_BLOCK, at, size, cell.block);
    block.value = cell.counter;
    return block;
}

match3_sprite& add_block(Sprites& sprites, Cell cell, Point at, float size = 1) {
    return sprites.emplace_back(block_sprite(cell, at, size));
}

void draw_all_but(const CellSet& busy, const Grid& grid, Sprites& sprites) {
    for (int i = 0; i < grid.size(); ++i) {
        if (!busy[i]) add_block(sprites, grid[i], center(grid.position(i)));
    }
}

void draw_swap(const Step& step, const Tween& tween, float t, Sprites& sprites) {
    const auto [from, to] = step.wave.moved.front();
    draw_all_but(CellSet().set(step.after.index(from)).set(step.after.index(to)), step.after, sprites);
    const bool free = step.kind == Step::Kind::free_swap;
    const float part = t < 1 ? step.lead + (1 - step.lead) * (free ? ease_in_out(t) : tween.ease(t)) : 1;
    const float lift = swap_lift * tween.strength * hump(t);
    // In a free swap they go round each other, aglow.
    const Point aside = towards(heading(center(to) - center(from)) + pi / 2) * (free ? 0.45F * hump(t) : 0);
    const float glow = free ? 0.5F * hump(t) : 0;
    add_block(sprites, step.after[from], between(center(to), center(from), part) + aside, 1 - lift).flash = glow;
    add_block(sprites, step.after[to], between(center(from), center(to), part) - aside, 1 + lift).flash = glow;
}

/// A block from before its hit until it is gone.
void draw_cleared(const Step& step, const Tweens& tweens, Position cell, match3_time elapsed, Sprites& sprites) {
    const Fate& fate = step.fates[step.before.index(cell)];
    const Tween& clear = tweens[MATCH3_TWEEN_CLEAR];
    const match3_time burst = until_burst(tweens);
    if (elapsed >= fate.hit + (fate.departs ? 0 : clear.ms)) return;
    const float swollen = clear.ease(progress(elapsed, fate.hit, burst));
    const float gone = ease_in(progress(elapsed, fate.hit + burst, clear.ms - burst));
    float size = (1 + swell * clear.strength * swollen) * (1 - gone);
    float flash = 0.85F * std::min(swollen, 1.0F);
    Point at =
        fate.joins ? between(center(cell), center(*fate.joins), progress(elapsed, fate.hit, clear.ms)) : center(cell);
    Cell shown = step.before[cell];

    if (fate.turns_into != no_block && elapsed >= fate.turns_at) {
        shown = {fate.turns_into};
        const float fresh = 1 - progress(elapsed, fate.turns_at, clear.ms);
        size *= 1 + swell * fresh;
        flash = std::max(flash, fresh);
    }
    const bool combining = step.combined && (cell == step.combined->from || cell == step.combined->to);
    if (combining) {
        const Tween& combine = tweens[MATCH3_TWEEN_COMBINE];
        const float t = progress(elapsed, 0, step.windup);
        const Point gap = center(step.combined->from) - center(step.combined->to);
        const float angle = heading(gap) + 2 * pi * combine.strength * combine.ease(t);
        const float radius = (cell == step.combined->from ? 0.5F : -0.5F) * (1 - 0.6F * t);
        at = center(step.combined->to) + gap * (0.5F * (1 - t)) + towards(angle) * radius;
        size *= 1 + 0.4F * t;
        flash = std::max(flash, 0.4F * t);
    }
    match3_sprite& block = add_block(sprites, shown, at, size);
    block.flash = flash;
    if (combining) block.kind = MATCH3_SPRITE_LOOSE_BLOCK;
}

/// The block that was in `source`, or entered, and comes to rest in `to`. It is drawn there.
match3_sprite survivor(const Step& step, const Tweens& tweens, match3_time elapsed, Position to,
                       std::optional<Position> source) {
    const Fate fate = source ? step.fates[step.before.index(*source)] : Fate{};
    const bool unchanged = source && (fate.made ? fate.replaced && elapsed < fate.made_at : elapsed < fate.hit);
    match3_sprite block = block_sprite(unchanged ? step.before[*source] : step.after[to], center(to));
    if (!fate.made || unchanged) return block;
    const Tween& make = tweens[MATCH3_TWEEN_MAKE];
    const float born = progress(elapsed, fate.made_at, std::min(make.ms, step.duration - fate.made_at));
    block.width = block.height = fate.thrown && elapsed >= fate.made_at ? 1 : make.ease(born);
    block.flash = std::min(make.strength * (1 - born), 1.0F);
    return block;
}

void draw_wave(const Step& step, Direction direction, const Tweens& tweens, match3_time now, Sprites& sprites) {
    const Grid& grid = step.after;
    const match3_time elapsed = now - step.start;

    // Falling blocks come first, so that they pass behind those that stay.
    const Tween& gravity = tweens[MATCH3_TWEEN_FALL];
    CellSet fell;
    for (const Fall& fall : step.falls) {
        fell.set(grid.index(fall.to));
        if (!fall.source && now < step.release) continue;
        const float t = progress(now, step.release, fall.lands - step.release);
        match3_sprite block = survivor(step, tweens, elapsed, fall.to, fall.source);
        if (t < 1) (is_sideways(direction) ? block.width : block.height) *= 1 + 0.08F * gravity.strength * t;
        fall.draw(block, gravity.ease(t), along(direction), sprites);
    }
    for (int i = 0; i < grid.size(); ++i) {
        if (!fell[i] && grid[i].block != no_block)
            sprites.push_back(survivor(step, tweens, elapsed, grid.position(i), grid.position(i)));
    }
    for (const Position cell : step.wave.cleared) draw_cleared(step, tweens, cell, elapsed, sprites);
}

void draw_change(const Step& step, const Tween& tween, match3_time elapsed, Sprites& sprites) {
    const Grid& grid = step.after;
    CellSet replaced;
    for (int i = 0; i < grid.size(); ++i) replaced[i] = step.before[i].block != grid[i].block;
    draw_all_but(replaced, grid, sprites);
    for (int i = 0; i < grid.size(); ++i) {
        if (!replaced[i]) continue;
        const Point at = center(grid.position(i));
        const std::optional<Position> parent = step.fates[i].joins;
        const float t = progress(elapsed, step.fates[i].hit, tween.ms);
        add_block(sprites, step.before[i], at, 1 - ease_in(t));
        match3_sprite& added =
            add_block(sprites, grid[i], parent ? between(center(*parent), at, ease_out(t)) : at, tween.ease(t));
        added.width *= 1 + 0.25F * tween.strength * wobble(t, 2);
        added.flash = parent ? 0 : 1 - t;
    }
}

void draw_shuffle(const Step& step, const Tween& tween, float t, Sprites& sprites) {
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

    const float part = tween.ease(t);
    const float swirl = tween.strength * hump(t);
    // Or the corners would swing out over the edge.
    const float drawn_in = 1 - 0.25F * std::min(2 * swirl, 1.0F);
    for (int i = 0; i < grid.size(); ++i) {
        if (!busy[i]) continue;
        const Point offset = between(center(sources[i]), center(grid.position(i)), part) - middle_of(grid);
        const Point at = middle_of(grid) + towards(heading(offset) + swirl) * (length(offset) * drawn_in);
        match3_sprite& block =
            add_block(sprites, t < 0.5F ? step.before[sources[i]] : grid[i], at, 1 - 0.25F * hump(t));
        block.angle = 2 * pi * part;
        if (t > 0) block.kind = MATCH3_SPRITE_LOOSE_BLOCK;
    }
}

/// Blocks spring up in a diagonal sweep.
void draw_deal(const Step& step, const Tween& tween, float t, Sprites& sprites) {
    const Grid& grid = step.after;
    for (int i = 0; i < grid.size(); ++i) {
        const Position at = grid.position(i);
        const float turn = static_cast<float>(at.x + at.y) / static_cast<float>(grid.width() + grid.height());
        add_block(sprites, grid[i], center(at), tween.ease((1 + tween.strength) * t - tween.strength * turn));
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

void draw_blocks(const Step& step, Direction direction, const Tweens& tweens, match3_time now, Sprites& sprites) {
    const float t = progress(now, step.start, step.duration);
    if (step.fades) return draw_fade(step, t, sprites);
    switch (step.kind) {
        case Step::Kind::swap:
        case Step::Kind::free_swap: return draw_swap(step, tweens[MATCH3_TWEEN_SWAP], t, sprites);
        case Step::Kind::wave: return draw_wave(step, direction, tweens, now, sprites);
        case Step::Kind::change: return draw_change(step, tweens[MATCH3_TWEEN_GROW], now - step.start, sprites);
        case Step::Kind::shuffle: return draw_shuffle(step, tweens[MATCH3_TWEEN_SHUFFLE], t, sprites);
        case Step::Kind::deal: return draw_deal(step, tweens[MATCH3_TWEEN_DEAL], t, sprites);
        case Step::Kind::pause: return draw_all_but({}, step.after, sprites);
    }
}

/// Empty cells are drawn as blocks at first, which spares each step a check.
void drop_empty_cells(Sprites& sprites) {
    const auto empty = [](const match3_sprite& each) { return !lies_under_blocks(each) && each.block == no_block; };
    sprites.erase(std::remove_if(sprites.begin(), sprites.end(), empty), sprites.end());
}

/// A floor that has just spread to a cell grows out of its middle. `sprites` holds only what lies under the blocks.
void grow_floors(const Step& step, const Tweens& tweens, match3_time now, Sprites& sprites) {
    if (step.fates.empty() || step.fades) return;
    const Tween& grow = tweens[MATCH3_TWEEN_GROW];
    for (match3_sprite& floor : sprites) {
        const int i = step.before.index({static_cast<int>(floor.x), static_cast<int>(floor.y)});
        if (floor.kind != MATCH3_SPRITE_FLOOR || layers_of(step.before[i].floor) > 0) continue;
        const match3_time start = step.start + step.fates[i].hit + until_burst(tweens);
        floor.width = floor.height =
            grow.ease(progress(now, start, std::min(grow.ms, step.start + step.duration - start)));
    }
}

}  // namespace

void draw_at_rest(const Grid& grid, const Terrain& terrain, Sprites& sprites) {
    draw_floors(grid, terrain, sprites);
    draw_all_but({}, grid, sprites);
    drop_empty_cells(sprites);
    draw_covers(grid, terrain, sprites);
}

void draw(const Step& step, const Terrain& terrain, const Tweens& tweens, match3_time now, Sprites& sprites) {
    // Floors and covers change as each one's block bursts.
    Grid fixtures = step.after;
    for (int i = 0; i < static_cast<int>(step.fates.size()); ++i) {
        if (now < step.start + step.fates[i].hit + until_burst(tweens)) fixtures[i] = step.before[i];
    }
    draw_floors(fixtures, terrain, sprites);
    grow_floors(step, tweens, now, sprites);
    draw_blocks(step, terrain.direction, tweens, now, sprites);
    drop_empty_cells(sprites);
    draw_covers(fixtures, terrain, sprites);
}

}  // namespace match3::client
