#include "view/timeline.hpp"

namespace match3::client {
namespace {

template <class Item, class Predicate>
void remove_where(std::vector<Item>& items, Predicate predicate) {
    items.erase(std::remove_if(items.begin(), items.end(), predicate), items.end());
}

}  // namespace

void Timeline::reset(const Grid& grid) {
    steps_.clear();
    effects_.clear();
    cues_.clear();
    tallies_.clear();
    steps_end_ = INT64_MIN;
    rest_ = grid;
}

std::optional<Step> Timeline::next_step(match3_time now, Step::Kind kind, const Wave& wave) const {
    Step step{
        .kind = kind, .start = free_from(now), .fades = reduced_motion, .before = rest_, .after = rest_, .wave = wave};
    if (!apply(step.after, wave)) return std::nullopt;
    return step;
}

void Timeline::add(Step step, match3_time duration) {
    step.duration = step.fades && step.kind != Step::Kind::pause ? duration / 2 : duration;
    rest_ = step.after;
    steps_end_ = step.start + step.duration;
    steps_.push_back(std::move(step));
}

void Timeline::pause(match3_time now, match3_time duration) {
    if (auto step = next_step(now, Step::Kind::pause)) add(std::move(*step), duration);
}

void Timeline::add(Effect effect) {
    if (reduced_motion) {
        switch (effect.kind) {
            case Effect::Kind::shiver:
            case Effect::Kind::pulse: effect.kind = Effect::Kind::flash; break;
            case Effect::Kind::words: effect.kind = Effect::Kind::still_words; break;
            default: return;
        }
    }
    if (effects_.size() < max_effects) effects_.push_back(effect);
}

void Timeline::say(match3_time at, Point where, std::uint32_t caption, std::uint32_t value, BlockId block) {
    add({.kind = Effect::Kind::words, .start = at, .at = where, .block = block, .value = value, .caption = caption});
}

void Timeline::cue(match3_time at, std::uint32_t kind, std::uint32_t value) {
    // Ten line pieces that fire together make one sound, not one ten times as loud.
    const bool repeated = std::any_of(cues_.begin(), cues_.end(), [&](const TimedCue& other) {
        return other.at == at && other.cue.kind == kind && other.cue.value == value;
    });
    if (!repeated && cues_.size() < max_effects) cues_.push_back({at, {kind, value}});
}

void Timeline::tally(match3_time at, std::uint32_t counter, std::int64_t change) {
    const match3_time duration = counter == scorer ? tweens[MATCH3_TWEEN_SCORE].ms : 0;
    if (change != 0 && tallies_.size() < max_effects) tallies_.push_back({at, duration, counter, change});
}

bool Timeline::busy() const {
    return !steps_.empty() || !effects_.empty() || !cues_.empty() || !tallies_.empty();
}

void Timeline::advance(match3_time now, std::vector<match3_cue>& due) {
    for (const TimedCue& timed : cues_) {
        if (timed.at <= now && now - timed.at <= max_cue_delay_ms) due.push_back(timed.cue);
    }
    remove_where(cues_, [now](const TimedCue& timed) { return timed.at <= now; });
    remove_where(steps_, [now](const Step& step) { return step.start + step.duration <= now; });
    remove_where(effects_, [&](const Effect& effect) { return effect.end(tweens) <= now; });
    remove_where(tallies_, [now](const Tally& tally) { return tally.start + tally.duration <= now; });
}

void Timeline::draw_board(match3_time now, const Terrain& terrain, Sprites& sprites) const {
    if (steps_.empty()) return draw_at_rest(rest_, terrain, sprites);
    draw(steps_.front(), terrain, tweens, now, sprites);
}

Point Timeline::draw_effects(match3_time now, Sprites& sprites) const {
    Point shake;
    // Words go on top, where they can be read.
    for (const bool words : {false, true}) {
        for (const Effect& effect : effects_) {
            if ((effect.caption != 0) == words) draw(effect, tweens, now, sprites, shake);
        }
    }
    return shake;
}

std::uint32_t Timeline::shown(match3_time now, std::uint32_t counter, std::uint32_t actual) const {
    std::int64_t value = actual;
    for (const Tally& tally : tallies_) {
        if (tally.counter != counter) continue;
        const double seen = std::min(tweens[MATCH3_TWEEN_SCORE].ease(progress(now, tally.start, tally.duration)), 1.0F);
        value -= static_cast<std::int64_t>(static_cast<double>(tally.change) * (1 - seen));
    }
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(value, 0, UINT32_MAX));
}

}  // namespace match3::client
