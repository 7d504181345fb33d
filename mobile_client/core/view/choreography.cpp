#include "view/choreography.hpp"

#include <utility>

#include "view/finale.hpp"
#include "view/waves.hpp"

namespace match3::client {

void Choreography::cut_to(const Mirror& mirror, std::optional<Swap> unanswered) {
    Grid grid = mirror.grid();
    unanswered_ = unanswered && apply(grid, *unanswered) ? unanswered : std::nullopt;
    moves_left_ = mirror.game().moves_left;
    timeline_.reset(grid);
}

void Choreography::deal(match3_time now) {
    if (timeline_.reduced_motion) return;
    if (auto step = timeline_.next_step(now, Step::Kind::deal))
        timeline_.add(std::move(*step), timeline_.tweens[MATCH3_TWEEN_DEAL].ms);
}

void Choreography::begin(match3_time now, const Move& move, float lead) {
    if (move.booster != no_booster) timeline_.cue(timeline_.free_from(now), MATCH3_CUE_BOOST, move.booster);
    if (const auto swap = move.swap()) {
        const Step::Kind kind = move.booster == no_booster ? Step::Kind::swap : Step::Kind::free_swap;
        if (add_swap(now, *swap, kind, MATCH3_CUE_SWAP, lead)) unanswered_ = swap;
    } else if (move.booster == MATCH3_BOOSTER_HAMMER && move.cells) {
        swing_hammer(now, move.cells->from);
    }
}

void Choreography::refuse(match3_time now) {
    if (!unanswered_) timeline_.cue(timeline_.free_from(now), MATCH3_CUE_REFUSE);
    swing_back(now);
}

void Choreography::play(match3_time now, const Update& update, const Mirror& mirror) {
    if (timeline_.step_count() > max_queued_steps) return cut_to(mirror);
    const Diff& diff = update.diff;
    const bool by_rival = mirror.game().turn && update.seat != mirror.game().seat;
    timeline_.scorer = by_rival ? counter::rival_score : counter::score;
    if (unanswered_ != diff.swap) {
        swing_back(now);
        if (diff.swap) {
            point_out(now, *diff.swap);
            add_swap(now, *diff.swap, Step::Kind::swap, MATCH3_CUE_SWAP);
        }
    }
    unanswered_.reset();

    std::int64_t explained_moves = std::exchange(moves_left_, mirror.game().moves_left);
    std::uint32_t number = 0;
    for (const Wave& wave : diff.waves) {
        ++number;
        explained_moves += add_wave(now, wave, number, number == 1 ? diff.swap : std::nullopt, mirror, timeline_);
    }
    // A booster or a continue has given moves.
    if (moves_left_ > explained_moves) {
        const auto gained = static_cast<std::uint32_t>(moves_left_ - explained_moves);
        const Point middle = middle_of(mirror.grid());
        timeline_.add({Effect::Kind::ring, timeline_.free_from(now), middle, middle + Point{3, 0}});
        timeline_.add({Effect::Kind::sparks, timeline_.free_from(now), middle, {}, no_block, 12});
        timeline_.say(timeline_.free_from(now), middle, MATCH3_SPRITE_EXTRA_MOVES, gained);
        timeline_.cue(timeline_.free_from(now), MATCH3_CUE_REWARD, MATCH3_SPRITE_EXTRA_MOVES);
    }
    if (!by_rival && !diff.shuffle && diff.bonus == 0) add_praise(now, diff, timeline_);
    if (diff.aftermath) add_aftermath(now, *diff.aftermath, mirror, timeline_);
    if (diff.shuffle) add_shuffle(now, *diff.shuffle, update.boost && update.boost->booster == MATCH3_BOOSTER_SHUFFLE);
    if (diff.bonus > 0) add_bonus(now, diff.bonus, mirror, timeline_);
    // Whatever went wrong above, the player ends up with the game's board.
    if (timeline_.rest() != mirror.grid()) cut_to(mirror);
}

bool Choreography::add_swap(match3_time now, Swap swap, Step::Kind kind, std::uint32_t cue, float lead) {
    std::optional<Step> step = timeline_.next_step(now, kind, {.moved = {{swap.from, swap.to}, {swap.to, swap.from}}});
    if (!step || swap.from == swap.to) return false;
    step->lead = lead;
    timeline_.cue(step->start, cue);
    const match3_time duration = timeline_.tweens[MATCH3_TWEEN_SWAP].ms * (kind == Step::Kind::free_swap ? 2 : 1);
    if (kind == Step::Kind::free_swap) {
        const Point middle = between(center(swap.from), center(swap.to), 0.5F);
        timeline_.add({Effect::Kind::ring, step->start, middle, middle + Point{1.3F, 0}});
        timeline_.add({Effect::Kind::sparks, step->start + duration / 2, middle, {}, no_block, 8});
    }
    timeline_.add(std::move(*step), duration);
    return true;
}

void Choreography::point_out(match3_time now, Swap swap) {
    const Point middle = between(center(swap.from), center(swap.to), 0.5F);
    timeline_.add({Effect::Kind::ring, timeline_.free_from(now), middle, middle + Point{1.5F, 0}});
}

void Choreography::swing_back(match3_time now) {
    if (const auto swap = std::exchange(unanswered_, std::nullopt)) {
        add_swap(now, {swap->to, swap->from}, Step::Kind::swap, MATCH3_CUE_REFUSE);
    }
}

void Choreography::swing_hammer(match3_time now, Position at) {
    const match3_time start = timeline_.free_from(now);
    const match3_time swing = timeline_.reduced_motion ? 0 : timeline_.tweens[MATCH3_TWEEN_HAMMER].ms;
    timeline_.add({Effect::Kind::hammer, start, middle_of(timeline_.rest()), center(at), no_block, 0, swing});
    timeline_.add({Effect::Kind::shake, start + swing, {}, {0.06F, 0}});
    timeline_.cue(start + swing, MATCH3_CUE_STRIKE);
    timeline_.pause(now, swing);
}

void Choreography::add_shuffle(match3_time now, const Wave& shuffle, bool asked_for) {
    std::optional<Step> step = timeline_.next_step(now, Step::Kind::shuffle, shuffle);
    if (!step) return;
    const Point middle = middle_of(step->before);
    if (!asked_for) timeline_.say(step->start, middle, MATCH3_SPRITE_BANNER, MATCH3_BANNER_SHUFFLE);
    timeline_.cue(step->start, MATCH3_CUE_SHUFFLE);
    timeline_.add(std::move(*step), timeline_.tweens[MATCH3_TWEEN_SHUFFLE].ms);
}

}  // namespace match3::client
