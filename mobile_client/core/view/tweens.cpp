#include "view/tweens.hpp"

namespace match3::client {
namespace {

/// Arrives at seven tenths of the time, and hops once.
float ease_bounce(float t) {
    constexpr float arrival = 0.7F;
    return t < arrival ? ease_in(t / arrival) : 1 - 0.12F * hump((t - arrival) / (1 - arrival));
}

}  // namespace

float Tween::ease(float t) const {
    // A block at rest is found by its exact place, so rounding must not leave it beside that.
    if (t <= 0 || t >= 1) return t <= 0 ? 0 : 1;
    switch (easing) {
        case MATCH3_EASE_IN: return ease_in(t);
        case MATCH3_EASE_OUT: return ease_out(t);
        case MATCH3_EASE_IN_OUT: return ease_in_out(t);
        case MATCH3_EASE_BACK: return ease_out_back(t);
        case MATCH3_EASE_BOUNCE: return ease_bounce(t);
        default: return t;
    }
}

Tweens::Tweens() {
    // A swap, a wave (most of a clear, and a fall) and a shuffle take the rules' settle time, so that a player on a
    // clock never waits for the server, nor it for them.
    tweens_[MATCH3_TWEEN_SWAP] = {200, MATCH3_EASE_BACK};
    tweens_[MATCH3_TWEEN_CLEAR] = {190, MATCH3_EASE_OUT};
    tweens_[MATCH3_TWEEN_FALL] = {250, MATCH3_EASE_IN};
    tweens_[MATCH3_TWEEN_SHUFFLE] = {600, MATCH3_EASE_IN_OUT};

    tweens_[MATCH3_TWEEN_SELECT] = {140, MATCH3_EASE_BACK};
    tweens_[MATCH3_TWEEN_SPRING_BACK] = {180, MATCH3_EASE_BACK};
    tweens_[MATCH3_TWEEN_SHIVER] = {320, MATCH3_EASE_LINEAR};
    tweens_[MATCH3_TWEEN_LAND] = {180, MATCH3_EASE_LINEAR};
    tweens_[MATCH3_TWEEN_SPARKS] = {560, MATCH3_EASE_OUT};
    tweens_[MATCH3_TWEEN_MAKE] = {320, MATCH3_EASE_BACK};
    tweens_[MATCH3_TWEEN_FIRE] = {380, MATCH3_EASE_OUT};
    tweens_[MATCH3_TWEEN_COMBINE] = {320, MATCH3_EASE_IN};
    tweens_[MATCH3_TWEEN_FLY] = {480, MATCH3_EASE_IN_OUT};
    tweens_[MATCH3_TWEEN_GROW] = {360, MATCH3_EASE_BACK};
    tweens_[MATCH3_TWEEN_DELIVER] = {420, MATCH3_EASE_IN};
    tweens_[MATCH3_TWEEN_COLLECT] = {620, MATCH3_EASE_IN};
    tweens_[MATCH3_TWEEN_HAMMER] = {300, MATCH3_EASE_IN};
    tweens_[MATCH3_TWEEN_DEAL] = {600, MATCH3_EASE_BACK};
    tweens_[MATCH3_TWEEN_POINTS] = {750, MATCH3_EASE_OUT};
    tweens_[MATCH3_TWEEN_SCORE] = {400, MATCH3_EASE_LINEAR};
    tweens_[MATCH3_TWEEN_HINT] = {2400, MATCH3_EASE_IN};
}

bool Tweens::set(std::uint32_t name, Tween tween) {
    const bool valid = name >= 1 && name < tweens_.size() && tween.ms >= 1 && tween.ms <= max_tween_ms &&
                       tween.easing >= MATCH3_EASE_LINEAR && tween.easing <= MATCH3_EASE_BOUNCE &&
                       tween.strength >= 0 && tween.strength <= max_tween_strength;
    if (valid) tweens_[name] = tween;
    return valid;
}

}  // namespace match3::client
