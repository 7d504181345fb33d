#include "view/effects.hpp"

#include <random>

namespace match3::client {
namespace {

using Kind = Effect::Kind;

constexpr std::uint32_t shards_per_break = 5;
constexpr int trail_length = 5;

const Tween& tween_of(Kind kind, const Tweens& tweens) {
    switch (kind) {
        case Kind::land: return tweens[MATCH3_TWEEN_LAND];
        case Kind::shiver:
        case Kind::flash:
        case Kind::shake: return tweens[MATCH3_TWEEN_SHIVER];
        case Kind::pulse: return tweens[MATCH3_TWEEN_GROW];
        case Kind::spring_back: return tweens[MATCH3_TWEEN_SPRING_BACK];
        case Kind::sparks:
        case Kind::shards: return tweens[MATCH3_TWEEN_SPARKS];
        case Kind::delivery: return tweens[MATCH3_TWEEN_DELIVER];
        case Kind::treasure:
        case Kind::words:
        case Kind::still_words: return tweens[MATCH3_TWEEN_POINTS];
        case Kind::flyer:
        case Kind::thrown:
        case Kind::flow:
        case Kind::comet: return tweens[MATCH3_TWEEN_FLY];
        case Kind::hammer: return tweens[MATCH3_TWEEN_HAMMER];
        case Kind::collected: return tweens[MATCH3_TWEEN_COLLECT];
        default: return tweens[MATCH3_TWEEN_FIRE];
    }
}

/// One effect at one moment.
struct Moment {
    const Effect& effect;
    const Tween& tween;
    Sprites& sprites;
    /// From 0 to 1: how far it has travelled, and how much of its time after that has passed.
    float way;
    float t;

    // NOLINTNEXTLINE(modernize-use-nodiscard): most callers have nothing more to set.
    match3_sprite& add(std::uint32_t kind, Point at, float size = 1) const {
        return sprites.emplace_back(sprite(kind, at, size, effect.block));
    }

    /// A sprite whose width runs from the effect's start to `end`.
    [[nodiscard]] match3_sprite& add_line(std::uint32_t kind, Point end, float thickness) const {
        match3_sprite& line = add(kind, between(effect.at, end, 0.5F));
        line.width = length(end - effect.at);
        line.height = thickness * tween.strength;
        line.angle = heading(effect.to - effect.at);
        return line;
    }

    /// On the way from `at` to `to`, bent aside by `bow` cells in the middle.
    [[nodiscard]] Point on_arc(float part, float bow) const {
        const Point aside = towards(heading(effect.to - effect.at) + pi / 2);
        return between(effect.at, effect.to, tween.ease(part)) + aside * (bow * tween.strength * hump(part));
    }
};

void bend(const Moment& now, match3_sprite& block) {
    const float t = now.tween.ease(now.t);
    const float strength = now.tween.strength;
    switch (now.effect.kind) {
        case Kind::land: {
            const float squash = 0.16F * strength * wobble(t, 1);
            const Point down = now.effect.to;
            (down.x == 0 ? block.width : block.height) *= 1 + squash / 2;
            (down.x == 0 ? block.height : block.width) *= 1 - squash;
            block.x += down.x * squash / 2;
            block.y += down.y * squash / 2;
            break;
        }
        case Kind::shiver: block.x += 0.1F * strength * wobble(t, 3); break;
        case Kind::flash: block.flash = 0.6F * (1 - now.t); break;
        case Kind::pulse:
            block.width = block.height = 1 + 0.3F * strength * wobble(now.t, 1);
            block.flash = 0.5F * ease_in(1 - now.t);
            break;
        default: {
            const Point at = between(now.effect.to, now.effect.at, t);
            block.x = at.x;
            block.y = at.y;
            block.width = block.height = 1 + 0.05F * strength * hump(now.t);
        }
    }
}

void draw_debris(const Moment& now) {
    const Effect& effect = now.effect;
    // Seeded by the effect alone, so that each frame draws the same bits further along.
    const auto place = static_cast<std::uint32_t>(std::abs(effect.at.y * max_board_side + effect.at.x));
    std::minstd_rand random(place * 2654435761U + static_cast<std::uint32_t>(effect.start) + effect.value);
    const auto fraction = [&random] { return static_cast<float>(random() % 1000) / 1000; };
    const bool heavy = effect.kind == Kind::shards;
    const std::uint32_t count = heavy ? shards_per_break : effect.value;
    for (std::uint32_t i = 0; i < count; ++i) {
        const float angle = 2 * pi * (static_cast<float>(i) + fraction()) / static_cast<float>(count);
        const float reach = (0.5F + 0.8F * fraction()) * now.tween.strength * now.tween.ease(now.t);
        const float drop = heavy ? 2.2F * ease_in(now.t) - 0.8F * now.t : 0.9F * ease_in(now.t);
        const float size = (0.26F + 0.22F * fraction()) * (1 - ease_in(now.t));
        match3_sprite& bit = now.add(heavy ? MATCH3_SPRITE_SHARD : MATCH3_SPRITE_SPARK,
                                     effect.at + towards(angle) * reach + Point{0, drop}, size);
        bit.angle = heavy ? angle + 5 * now.t : 0;
        bit.value = heavy ? effect.value : 0;
    }
}

void draw_beam(const Moment& now) {
    // One that goes no farther than the next cell is a slighter thing.
    const float weight = std::min(length(now.effect.to - now.effect.at) / 3, 1.0F);
    const Point head = between(now.effect.at, now.effect.to, now.way);
    now.add_line(MATCH3_SPRITE_BEAM, head, 0.85F * weight * (1 - now.tween.ease(now.t))).opacity = 1 - ease_in(now.t);
    if (now.way >= 1) return;
    match3_sprite& comet = now.add(MATCH3_SPRITE_COMET, head, 1.5F * weight * now.tween.strength);
    comet.angle = heading(now.effect.to - now.effect.at);
}

void draw_bolt(const Moment& now, match3_time clock) {
    const Point head = between(now.effect.at, now.effect.to, now.way);
    const float fading = std::min(now.t * 1.6F, 1.0F);
    if (fading >= 1) return;
    match3_sprite& bolt = now.add_line(MATCH3_SPRITE_BOLT, head, 0.9F);
    bolt.opacity = 1 - ease_in(fading);
    // It crackles by changing its swing, slowly enough not to strobe.
    bolt.height *= 0.75F + 0.25F * std::sin(static_cast<float>(clock % 10'000) / 40 + now.effect.to.x);
}

void draw_flyer(const Moment& now) {
    const float bow =
        (now.effect.value % 2 == 0 ? 1.0F : -1.0F) * (1.2F + 0.4F * static_cast<float>(now.effect.value % 3));
    match3_sprite& aim = now.add(MATCH3_SPRITE_AIM, now.effect.to, 1.6F - 0.6F * ease_out(now.way));
    aim.opacity = std::min(3 * now.way, 1.0F);
    aim.angle = pi / 2 * ease_out(now.way);
    for (int i = trail_length; i > 0; --i) {
        const float behind = static_cast<float>(i) / trail_length;
        now.add(MATCH3_SPRITE_SPARK, now.on_arc(std::max(now.way - 0.25F * behind, 0.0F), bow), 0.6F - 0.4F * behind);
    }
    match3_sprite& flyer = now.add(MATCH3_SPRITE_LOOSE_BLOCK, now.on_arc(now.way, bow), 1 + 0.5F * hump(now.way));
    flyer.width *= 1 - 0.25F * std::abs(std::sin(5 * pi * now.way));
    flyer.angle = 0.4F * (now.effect.to.x > now.effect.at.x ? 1.0F : -1.0F) * hump(now.way);
}

void draw_hammer(const Moment& now) {
    constexpr float size = 2;
    // It lies flat as it strikes, with its handle towards the middle of the board, which `at` is.
    const float side = now.effect.at.x > now.effect.to.x ? 1.0F : -1.0F;
    const float raised = now.way < 0.5F ? 0.6F + 0.4F * ease_out(2 * now.way) : 1 - now.tween.ease(2 * now.way - 1);
    const float angle = side * (-pi / 2 + now.tween.strength * (1.5F * raised + 0.35F * ease_out(now.t)));
    const Point grip = now.effect.to + Point{side * 0.66F * size, -0.3F * size};
    match3_sprite& hammer = now.add(MATCH3_SPRITE_HAMMER, grip + towards(angle - pi / 2) * (0.4F * size), size);
    hammer.angle = angle;
    hammer.opacity = std::min({5 * now.way, 2 * (1 - now.t), 1.0F});
}

void draw_words(const Moment& now) {
    match3_sprite& words = now.add(now.effect.caption, now.effect.at);
    words.value = now.effect.value;
    words.opacity = std::min(1.0F, 4 * (1 - now.t));
    if (now.effect.kind == Kind::still_words) return;
    words.y -= 0.8F * now.tween.strength * now.tween.ease(now.t);
    words.width = words.height = ease_out_back(std::min(4 * now.t, 1.0F));
}

void draw_sprites(const Moment& now, match3_time clock) {
    const Effect& effect = now.effect;
    const float eased = now.tween.ease(now.t);
    const float diameter = 2 * length(effect.to - effect.at);
    switch (effect.kind) {
        case Kind::sparks:
        case Kind::shards: return draw_debris(now);
        case Kind::beam: return draw_beam(now);
        case Kind::bolt: return draw_bolt(now, clock);
        case Kind::flyer: return draw_flyer(now);
        case Kind::hammer: return draw_hammer(now);
        case Kind::ring:
            now.add(MATCH3_SPRITE_RING, effect.at, diameter * eased).opacity = 1 - ease_in_out(now.t);
            break;
        case Kind::glow:
            now.add(MATCH3_SPRITE_GLOW, effect.at, diameter * now.tween.strength * (0.5F + 0.5F * eased)).opacity =
                ease_in(1 - now.t);
            break;
        case Kind::delivery: {
            const Point at = effect.at + effect.to * (now.tween.strength * (eased - 0.25F * hump(now.t)));
            now.add(MATCH3_SPRITE_LOOSE_BLOCK, at, 1 + 0.3F * hump(now.t) - 0.6F * eased).opacity =
                std::min(4 * (1 - now.t), 1.0F);
            break;
        }
        case Kind::treasure: {
            const float size = (1 + 0.25F * eased) * std::min(4 * (1 - now.t), 1.0F);
            match3_sprite& treasure = now.add(MATCH3_SPRITE_TREASURE, effect.at - Point{0, 0.3F * eased});
            treasure.value = effect.value;
            treasure.width = effect.to.x * size;
            treasure.height = effect.to.y * size;
            treasure.angle = 0.15F * wobble(now.t, 2);
            break;
        }
        case Kind::thrown: {
            const Point at =
                between(effect.at, effect.to, now.way) - Point{0, 0.8F * now.tween.strength * hump(now.way)};
            now.add(MATCH3_SPRITE_LOOSE_BLOCK, at, 0.5F + 0.5F * now.way + 0.4F * hump(now.way)).value = effect.value;
            break;
        }
        case Kind::flow: {
            match3_sprite& arrow = now.add(MATCH3_SPRITE_FLOW, between(effect.at, effect.to, now.way), 2);
            arrow.angle = heading(effect.to - effect.at) - pi / 2;
            arrow.opacity = std::min(2 * hump(now.way), 1.0F);
            break;
        }
        case Kind::comet: {
            const Point at = now.on_arc(now.way, 0.5F);
            now.add(MATCH3_SPRITE_COMET, at, 1.3F).angle = heading(effect.to - effect.at);
            break;
        }
        case Kind::collected: {
            const float bow = effect.at.x > effect.to.x ? 0.7F : -0.7F;
            match3_sprite& icon =
                now.add(MATCH3_SPRITE_COLLECTED, now.on_arc(now.way, bow), 0.7F + 0.4F * hump(now.way));
            icon.value = effect.value;
            icon.angle = bow * hump(now.way);
            break;
        }
        default: draw_words(now);
    }
}

}  // namespace

match3_time Effect::end(const Tweens& tweens) const {
    const bool ends_on_arrival = (kind >= Kind::flyer && kind <= Kind::flow) || kind == Kind::collected;
    // Words take longer to read than a number.
    const float lingering = caption != 0 && caption != MATCH3_SPRITE_POINTS ? 1.5F : 1;
    return start + travel + (ends_on_arrival ? 0 : scaled(tween_of(kind, tweens).ms, lingering));
}

match3_sprite* block_at(Sprites& sprites, Point cell_center) {
    const auto found = std::find_if(sprites.begin(), sprites.end(), [cell_center](const match3_sprite& each) {
        return each.kind == MATCH3_SPRITE_BLOCK && Point{each.x, each.y} == cell_center;
    });
    return found == sprites.end() ? nullptr : &*found;
}

void draw(const Effect& effect, const Tweens& tweens, match3_time now, Sprites& sprites, Point& shake) {
    const match3_time arrival = effect.start + effect.travel;
    const match3_time end = effect.end(tweens);
    if (now < effect.start || now >= end) return;
    const Moment moment{effect, tween_of(effect.kind, tweens), sprites, progress(now, effect.start, effect.travel),
                        progress(now, arrival, end - arrival)};
    if (effect.kind == Kind::shake) {
        // The last one has its way, or a chain of blasts would add up to an earthquake.
        const float swing = length(effect.to - effect.at) * moment.tween.strength;
        shake = Point{wobble(moment.t, 3), wobble(moment.t, 2)} * swing;
    } else if (effect.kind > Kind::shake) {
        draw_sprites(moment, now);
    } else if (match3_sprite* block = block_at(sprites, effect.at)) {
        bend(moment, *block);
    }
}

}  // namespace match3::client
