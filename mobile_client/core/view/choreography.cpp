#include "view/choreography.hpp"

#include <utility>

#include "view/finale.hpp"
#include "view/fixtures.hpp"
#include "view/waves.hpp"

namespace match3::client {

void Choreography::cut_to(const Mirror& mirror, std::optional<Swap> unanswered) {
    Grid grid = mirror.grid();
    unanswered_ = unanswered && apply(grid, *unanswered) ? unanswered : std::nullopt;
    note_counters(mirror);
    timeline_.reset(grid);
}

void Choreography::note_counters(const Mirror& mirror) {
    moves_left_ = mirror.game().moves_left;
    for (std::size_t i = 0; i < mirror.targets().size(); ++i) targets_left_[i] = mirror.targets()[i].left;
}

void Choreography::raise_targets(match3_time at, const Diff& diff, const Mirror& mirror) {
    for (std::uint32_t i = 0; i < mirror.targets().size(); ++i) {
        if (!mirror.targets()[i].all) continue;
        std::int64_t rise = std::int64_t{mirror.targets()[i].left} - targets_left_[i];
        for (const Wave& wave : diff.waves) rise += i < wave.collected.size() ? wave.collected[i] : 0;
        timeline_.tally(at, counter::first_target + i, rise);
    }
}

void Choreography::deal(match3_time now, const Terrain& terrain) {
    if (timeline_.reduced_motion) return;
    if (auto step = timeline_.next_step(now, Step::Kind::deal))
        timeline_.add(std::move(*step), timeline_.tweens[MATCH3_TWEEN_DEAL].ms);

    // Where blocks do not simply fall down, lights trace their ways once.
    const match3_time start = timeline_.free_from(now);
    const match3_time travel = 2 * timeline_.tweens[MATCH3_TWEEN_FLY].ms;
    const Grid& grid = timeline_.rest();
    for (const auto& [from, to] : terrain.portals) {
        timeline_.add({Effect::Kind::comet, start, center(from), center(to), no_block, 0, travel});
    }
    for (int lane = 0; lane < max_board_side && terrain.direction != Direction::down; ++lane) {
        const auto head = head_of_lane(grid, terrain.direction, lane);
        if (!head) continue;
        Position foot = *head;
        while (grid.contains(step(foot, terrain.direction))) foot = step(foot, terrain.direction);
        if (foot != *head) timeline_.add({Effect::Kind::flow, start, center(*head), center(foot), no_block, 0, travel});
    }
}

void Choreography::begin(match3_time now, const Move& move, float lead) {
    if (move.booster != no_booster) timeline_.cue(timeline_.free_from(now), MATCH3_CUE_BOOST, move.booster);
    if (const auto swap = move.swap()) {
        const Step::Kind kind = move.booster == no_booster ? Step::Kind::swap : Step::Kind::free_swap;
        if (add_swap(now, *swap, kind, MATCH3_CUE_SWAP, lead)) unanswered_ = swap;
    } else if (move.booster == MATCH3_BOOSTER_HAMMER && move.cells) {
        swing_hammer(now, move.cells->from);
    } else if (move.cells) {
        point_out(now, tap(move.cells->from));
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

    std::int64_t explained_moves = moves_left_;
    std::uint32_t number = 0;
    for (const Wave& wave : diff.waves) {
        ++number;
        explained_moves += add_wave(now, wave, {number, number == 1 ? diff.swap : std::nullopt}, mirror, timeline_);
    }
    raise_targets(timeline_.free_from(now), diff, mirror);
    note_counters(mirror);
    // A booster or a continue has given moves.
    if (moves_left_ > explained_moves) {
        const auto gained = static_cast<std::uint32_t>(moves_left_ - explained_moves);
        const Point middle = middle_of(mirror.grid());
        timeline_.add({Effect::Kind::ring, timeline_.free_from(now), middle, middle + Point{3, 0}});
        timeline_.add({Effect::Kind::sparks, timeline_.free_from(now), middle, {}, no_block, 12});
        timeline_.say(timeline_.free_from(now), middle, MATCH3_SPRITE_EXTRA_MOVES, gained);
        timeline_.cue(timeline_.free_from(now), MATCH3_CUE_REWARD, MATCH3_SPRITE_EXTRA_MOVES);
    }
    if (!diff.finale.empty()) {
        add_bonus(now, diff, mirror, timeline_);
    } else if (!by_rival && !diff.shuffle && diff.bonus == 0) {
        add_praise(now, diff, timeline_);
    }
    if (diff.aftermath) add_aftermath(now, *diff.aftermath, mirror, timeline_);
    if (diff.shuffle) add_shuffle(now, *diff.shuffle, update.boost && update.boost->booster == MATCH3_BOOSTER_SHUFFLE);
    if (diff.bonus > 0 && diff.finale.empty()) add_bonus(now, diff, mirror, timeline_);
    // Whatever went wrong above, the player ends up with the game's board.
    if (timeline_.rest() != mirror.grid()) cut_to(mirror);
}

bool Choreography::add_swap(match3_time now, Swap swap, Step::Kind kind, std::uint32_t cue, float lead) {
    if (swap.is_tap()) {
        // It takes as long as a swap, as it does in the rules.
        timeline_.cue(timeline_.free_from(now), cue);
        timeline_.add({Effect::Kind::pulse, timeline_.free_from(now), center(swap.from)});
        timeline_.pause(now, timeline_.tweens[MATCH3_TWEEN_SWAP].ms);
        return true;
    }
    std::optional<Step> step = timeline_.next_step(now, kind, {.moved = {{swap.from, swap.to}, {swap.to, swap.from}}});
    if (!step) return false;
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
