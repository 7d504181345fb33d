#include "view/effects.hpp"

#include <random>

namespace match3::client {
namespace {

constexpr int sparks_per_block = 6;

match3_time duration(Effect::Kind kind) {
    switch (kind) {
        case Effect::Kind::land:
        case Effect::Kind::spring_back: return 180;
        case Effect::Kind::shiver:
        case Effect::Kind::flash: return 320;
        case Effect::Kind::beam:
        case Effect::Kind::bolt:
        case Effect::Kind::ring: return 380;
        case Effect::Kind::sparks: return 560;
        case Effect::Kind::rising_points:
        case Effect::Kind::still_points: return 750;
    }
    return 0;
}

void bend(const Effect& effect, float t, match3_sprite& block) {
    switch (effect.kind) {
        case Effect::Kind::land: {
            const float squash = 0.16F * wobble(t, 1);
            block.width *= 1 + squash / 2;
            block.height *= 1 - squash;
            block.y += squash / 2;
            break;
        }
        case Effect::Kind::shiver: block.x += 0.1F * wobble(t, 3); break;
        case Effect::Kind::flash: block.flash = 0.6F * (1 - t); break;
        default: {
            const Point at = between(effect.to, effect.at, ease_out_back(t));
            block.x = at.x;
            block.y = at.y;
        }
    }
}

void draw_sparks(const Effect& effect, float t, Sprites& sprites) {
    // Seeded by the effect alone, so that each frame draws the same sparks further along.
    const auto place = static_cast<std::uint32_t>(effect.at.y * max_board_side + effect.at.x);
    std::minstd_rand random(place * 2654435761U + static_cast<std::uint32_t>(effect.start));
    const auto fraction = [&random] { return static_cast<float>(random() % 1000) / 1000; };
    for (int i = 0; i < sparks_per_block; ++i) {
        const float heading = 2 * pi * (static_cast<float>(i) + fraction()) / sparks_per_block;
        const float reach = (0.5F + 0.8F * fraction()) * ease_out(t);
        const Point at = effect.at + Point{std::cos(heading), std::sin(heading)} * reach + Point{0, 0.9F * ease_in(t)};
        const float size = (0.26F + 0.22F * fraction()) * (1 - ease_in(t));
        sprites.emplace_back(sprite(MATCH3_SPRITE_SPARK, at, size, effect.block)).angle = heading + 5 * t;
    }
}

void draw_beam(const Effect& effect, float t, Sprites& sprites) {
    const Point reach = (effect.to - effect.at) * ease_out(std::min(3 * t, 1.0F));
    match3_sprite& beam = sprites.emplace_back(sprite(MATCH3_SPRITE_BEAM, effect.at + reach * 0.5F, 1, effect.block));
    beam.width = length(reach);
    beam.height = (effect.kind == Effect::Kind::bolt ? 0.25F : 0.8F) * (1 - t);
    beam.angle = std::atan2(reach.y, reach.x);
    beam.opacity = 1 - ease_in(t);
}

void draw_ring(const Effect& effect, float t, Sprites& sprites) {
    const float diameter = 2 * length(effect.to - effect.at) * ease_out(t);
    sprites.emplace_back(sprite(MATCH3_SPRITE_RING, effect.at, diameter, effect.block)).opacity = 1 - ease_in(t);
}

void draw_points(const Effect& effect, float t, Sprites& sprites) {
    match3_sprite& points = sprites.emplace_back(sprite(MATCH3_SPRITE_POINTS, effect.at, 1, effect.block));
    points.value = effect.points;
    points.opacity = std::min(1.0F, 3 * (1 - t));
    if (effect.kind == Effect::Kind::rising_points) {
        // Steadily, to be out of the way of the next wave's points.
        points.y -= 0.9F * t;
        points.width = points.height = ease_out_back(std::min(4 * t, 1.0F));
    }
}

}  // namespace

match3_time Effect::end() const {
    return start + duration(kind);
}

match3_sprite* block_at(Sprites& sprites, Point cell_center) {
    const auto found = std::find_if(sprites.begin(), sprites.end(), [cell_center](const match3_sprite& each) {
        return each.kind == MATCH3_SPRITE_BLOCK && Point{each.x, each.y} == cell_center;
    });
    return found == sprites.end() ? nullptr : &*found;
}

void draw(const Effect& effect, match3_time now, Sprites& sprites) {
    if (now < effect.start || now >= effect.end()) return;
    const float t = progress(now, effect.start, duration(effect.kind));
    switch (effect.kind) {
        case Effect::Kind::sparks: return draw_sparks(effect, t, sprites);
        case Effect::Kind::beam:
        case Effect::Kind::bolt: return draw_beam(effect, t, sprites);
        case Effect::Kind::ring: return draw_ring(effect, t, sprites);
        case Effect::Kind::rising_points:
        case Effect::Kind::still_points: return draw_points(effect, t, sprites);
        default:
            if (match3_sprite* block = block_at(sprites, effect.at)) bend(effect, t, *block);
    }
}

}  // namespace match3::client
