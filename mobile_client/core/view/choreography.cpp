#include "view/choreography.hpp"

#include <utility>

#include "view/specials.hpp"

namespace match3::client {
namespace {

template <class Item, class Predicate>
void remove_where(std::vector<Item>& items, Predicate predicate) {
    items.erase(std::remove_if(items.begin(), items.end(), predicate), items.end());
}

Wave as_wave(Swap swap) {
    return {.moved = {{swap.from, swap.to}, {swap.to, swap.from}}};
}

/// The cleared cell nearest to the middle of them all.
Position heart_of(const std::vector<Position>& cells) {
    Point sum;
    for (const Position at : cells) sum = sum + center(at);
    const Point middle = sum * (1 / static_cast<float>(cells.size()));
    return *std::min_element(cells.begin(), cells.end(), [middle](Position a, Position b) {
        return length(center(a) - middle) < length(center(b) - middle);
    });
}

}  // namespace

void Choreography::reset(const Grid& grid, std::optional<Swap> unanswered) {
    steps_.clear();
    effects_.clear();
    cues_.clear();
    tallies_.clear();
    steps_end_ = INT64_MIN;
    rest_ = grid;
    unanswered_ = unanswered && apply(rest_, *unanswered) ? unanswered : std::nullopt;
}

void Choreography::deal(match3_time now) {
    if (!reduced_motion_) add_step(now, Step::Kind::deal, deal_ms, {});
}

void Choreography::begin_swap(match3_time now, Swap swap, float lead) {
    if (Step* step = add_swap(now, swap, MATCH3_CUE_SWAP)) {
        step->lead = lead;
        unanswered_ = swap;
    }
}

void Choreography::swing_back(match3_time now) {
    if (const auto swap = std::exchange(unanswered_, std::nullopt))
        add_swap(now, {swap->to, swap->from}, MATCH3_CUE_REFUSE);
}

void Choreography::play(match3_time now, const Diff& diff, const Mirror& mirror) {
    if (steps_.size() > max_queued_steps) return reset(mirror.grid());
    if (unanswered_ != diff.swap) {
        swing_back(now);
        if (diff.swap) add_swap(now, *diff.swap, MATCH3_CUE_SWAP);
    }
    unanswered_.reset();

    std::uint32_t wave_number = 0;
    for (const Wave& wave : diff.waves) {
        ++wave_number;
        if (const Step* step = add_step(now, Step::Kind::wave, wave_ms, wave)) {
            decorate_wave(*step, wave_number, wave_number == 1 ? diff.swap : std::nullopt, mirror);
        }
    }
    if (diff.aftermath) add_step(now, Step::Kind::wave, 1, *diff.aftermath);
    if (diff.shuffle) {
        if (const Step* step = add_step(now, Step::Kind::shuffle, shuffle_ms, *diff.shuffle)) {
            cue(step->start, MATCH3_CUE_SHUFFLE);
        }
    }
    rest_ = mirror.grid();
}

void Choreography::add(Effect effect) {
    if (reduced_motion_) {
        switch (effect.kind) {
            case Effect::Kind::shiver: effect.kind = Effect::Kind::flash; break;
            case Effect::Kind::rising_points: effect.kind = Effect::Kind::still_points; break;
            default: return;
        }
    }
    if (effects_.size() < max_effects) effects_.push_back(effect);
}

void Choreography::cue(match3_time at, std::uint32_t kind, std::uint32_t value) {
    // Ten line pieces that fire together make one sound, not one ten times as loud.
    const bool repeated = std::any_of(cues_.begin(), cues_.end(), [&](const TimedCue& other) {
        return other.at == at && other.cue.kind == kind && other.cue.value == value;
    });
    if (!repeated && cues_.size() < max_effects) cues_.push_back({at, {kind, value}});
}

bool Choreography::busy() const {
    return !steps_.empty() || !effects_.empty() || !cues_.empty() || !tallies_.empty();
}

void Choreography::advance(match3_time now, std::vector<match3_cue>& due) {
    for (const TimedCue& timed : cues_) {
        if (timed.at <= now && now - timed.at <= max_cue_delay_ms) due.push_back(timed.cue);
    }
    remove_where(cues_, [now](const TimedCue& timed) { return timed.at <= now; });
    remove_where(steps_, [now](const Step& step) { return step.start + step.duration <= now; });
    remove_where(effects_, [now](const Effect& effect) { return effect.end() <= now; });
    remove_where(tallies_, [now](const Tally& tally) { return tally.start + score_count_ms <= now; });
}

void Choreography::draw_blocks(match3_time now, Sprites& sprites) const {
    if (steps_.empty()) return draw_at_rest(rest_, sprites);
    draw(steps_.front(), now, sprites);
}

void Choreography::draw_effects(match3_time now, Sprites& sprites) const {
    for (const Effect& effect : effects_) draw(effect, now, sprites);
}

std::uint32_t Choreography::uncounted_points(match3_time now) const {
    std::uint32_t points = 0;
    for (const Tally& tally : tallies_) {
        points += static_cast<std::uint32_t>(tally.points * (1.0 - progress(now, tally.start, score_count_ms)));
    }
    return points;
}

Step* Choreography::add_step(match3_time now, Step::Kind kind, match3_time duration, const Wave& wave) {
    Step step{.kind = kind,
              .start = std::max(now, steps_end_),
              // A fade has less to show than a fall.
              .duration = reduced_motion_ ? duration / 2 : duration,
              .fades = reduced_motion_,
              .before = rest_,
              .after = rest_,
              .wave = wave};
    if (!apply(step.after, wave)) return nullptr;
    rest_ = step.after;
    steps_end_ = step.start + step.duration;
    return &steps_.emplace_back(std::move(step));
}

Step* Choreography::add_swap(match3_time now, Swap swap, std::uint32_t cue_kind) {
    if (swap.from == swap.to) return nullptr;
    Step* step = add_step(now, Step::Kind::swap, swap_ms, as_wave(swap));
    if (step) cue(step->start, cue_kind);
    return step;
}

void Choreography::decorate_wave(const Step& step, std::uint32_t wave_number, std::optional<Swap> swap,
                                 const Mirror& mirror) {
    const Wave& wave = step.wave;
    const match3_time burst = step.start + burst_ms;
    cue(step.start, MATCH3_CUE_CLEAR, wave_number);
    if (!wave.made.empty()) cue(burst, MATCH3_CUE_MAKE);
    if (!wave.changed.empty()) cue(burst, MATCH3_CUE_CRACK);

    for (const Fall& fall : falls(step)) add({Effect::Kind::land, fall.lands, center(fall.to)});
    if (!wave.entered.empty()) cue(step.start + step.duration, MATCH3_CUE_LAND);

    for (const Placement& cracked : wave.changed) {
        add({Effect::Kind::shiver, step.start, center(cracked.at)});
        add({Effect::Kind::sparks, step.start, center(cracked.at), {}, step.before[cracked.at].block});
    }
    for (const Position at : wave.cleared) {
        add({Effect::Kind::sparks, burst, center(at), {}, step.before[at].block});
        const match3_profile* profile = mirror.profile(step.before[at].block);
        if (profile && profile->behavior != behavior::none) cue(step.start, MATCH3_CUE_FIRE, profile->behavior);
    }
    for (const Effect& effect : special_effects(step, swap, mirror)) add(effect);
    if (wave.points > 0 && !wave.cleared.empty()) {
        const Position heart = heart_of(wave.cleared);
        add({Effect::Kind::rising_points, burst, center(heart), {}, step.before[heart].block, wave.points});
    }
    tallies_.push_back({burst, wave.points});
}

}  // namespace match3::client
