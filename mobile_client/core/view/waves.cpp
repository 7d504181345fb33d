#include "view/waves.hpp"

#include <bitset>

#include "view/shots.hpp"

namespace match3::client {
namespace {

using Kind = Effect::Kind;

// The longest that shots may hold up a wave's fall. On a clock the fall makes up for it, or specials would cost time.
constexpr match3_time longest_chain_ms = 1500;
constexpr match3_time longest_chain_on_a_clock_ms = 120;
// A fall of more cells than this gets more time.
constexpr float usual_fall = 4;
// Shared among a wave's blocks, which keeps a whole-board clear within a frame's time.
constexpr std::uint32_t sparks_per_wave = 100;
constexpr std::uint32_t fewest_sparks = 1;
constexpr std::uint32_t most_sparks = 6;
// Past this many in a wave, only every fifth broken thing throws shards.
constexpr int fully_shown_breaks = 12;
// For one target in one wave. Each then counts for several.
constexpr std::size_t most_flights = 6;
constexpr match3_time between_flights_ms = 45;

/// The cleared cell nearest to the middle of them all.
Position heart_of(const std::vector<Position>& cells) {
    Point sum;
    for (const Position at : cells) sum = sum + center(at);
    const Point middle = sum * (1 / static_cast<float>(cells.size()));
    return *std::min_element(cells.begin(), cells.end(), [middle](Position a, Position b) {
        return length(center(a) - middle) < length(center(b) - middle);
    });
}

class Staging {
public:
    Staging(Step& step, const Mirror& mirror, Timeline& timeline) : step_(step), mirror_(mirror), timeline_(timeline) {}

    /// Two swapped blocks that both went in a wave of shots were a combination, if they are of kinds that combine.
    void combine(Swap swap) {
        const bool specials = is_special(traits(swap.from)) && is_special(traits(swap.to));
        const bool bomb = traits(swap.from).behavior == behavior::bomb || traits(swap.to).behavior == behavior::bomb;
        if (step_.wave.shots.empty() || !cleared(swap.from) || !cleared(swap.to) || !(specials || bomb)) return;
        // They meet where the first shot leaves from.
        step_.combined = step_.wave.shots.front().at == swap.from ? Swap{swap.to, swap.from} : swap;
        step_.windup = timeline_.tweens[MATCH3_TWEEN_COMBINE].ms;
        timeline_.cue(step_.start, MATCH3_CUE_COMBINE);
    }

    void make_specials() {
        for (const Placement& special : step_.wave.made) {
            fate(special.at).made = true;
            gather(special.at, special.at);
            const Point at = center(special.at);
            timeline_.add({Kind::glow, burst(special.at), at, at + Point{1.1F, 0}, special.cell.block});
            timeline_.add({Kind::ring, burst(special.at), at, at + Point{1, 0}, special.cell.block});
            timeline_.cue(burst(special.at), MATCH3_CUE_MAKE);
        }
    }

    /// Returns the extra moves that the blocks gave.
    std::int64_t clear_blocks() {
        const auto count = static_cast<std::uint32_t>(std::max<std::size_t>(step_.wave.cleared.size(), 1));
        const std::uint32_t sparks = std::clamp(sparks_per_wave / count, fewest_sparks, most_sparks);
        std::int64_t extra_moves = 0;
        for (const Position at : step_.wave.cleared) {
            const match3_profile& profile = traits(at);
            const BlockId block = step_.before[at].block;
            if (profile.behavior == behavior::ingredient) {
                deliver(at);
            } else if (profile.layers > 0) {
                const bool soft = profile.behavior == behavior::growth;
                break_off(at, MATCH3_SPRITE_BLOCK, soft ? MATCH3_CUE_SPLASH : MATCH3_CUE_CRACK);
            } else if (!fate(at).joins) {
                timeline_.add({Kind::sparks, burst(at), center(at), {}, block, sparks});
            }
            extra_moves += reward(at, profile);
        }
        return extra_moves;
    }

    void wear_down() {
        for (const auto& [at, after] : step_.wave.changed) {
            const Cell before = step_.before[at];
            if (before.cover != after.cover) break_off(at, MATCH3_SPRITE_LOCK, MATCH3_CUE_UNLOCK);
            if (before.block == after.block && before.counter > after.counter)
                break_off(at, MATCH3_SPRITE_BLOCK, MATCH3_CUE_CRACK);
            if (!cleared(at)) timeline_.add({Kind::shiver, burst(at), center(at)});
        }
        for (const Position at : thinned_jelly()) break_off(at, MATCH3_SPRITE_JELLY, MATCH3_CUE_SPLASH);
    }

    void collect(std::uint32_t index, std::uint32_t count) {
        const std::vector<Position> sources = counted_by(mirror_.targets()[index]);
        const std::optional<Point> place = timeline_.reduced_motion ? std::nullopt : timeline_.target_places[index];
        const std::size_t flights =
            std::max<std::size_t>(std::min({sources.size(), most_flights, std::size_t{count}}), 1);
        for (std::size_t i = 0; i < flights; ++i) {
            match3_time arrival = step_.start + until_burst(timeline_.tweens);
            if (!sources.empty()) {
                const Position from = sources[i * sources.size() / flights];
                const bool delivered = traits(from).behavior == behavior::ingredient;
                arrival = burst(from) + (delivered ? timeline_.tweens[MATCH3_TWEEN_DELIVER].ms / 2 : 0);
                if (place) {
                    const match3_time travel =
                        timeline_.tweens[MATCH3_TWEEN_COLLECT].ms + static_cast<match3_time>(i) * between_flights_ms;
                    timeline_.add({Kind::collected, arrival, center(from), *place, no_block, index, travel});
                    arrival += travel;
                }
            }
            const auto share = static_cast<std::int64_t>(std::uint64_t{count} * (i + 1) / flights -
                                                         std::uint64_t{count} * i / flights);
            timeline_.tally(arrival, counter::first_target + index, -share);
            timeline_.cue(arrival, MATCH3_CUE_COLLECT, index);
        }
    }

    void score(match3_time last_hit) {
        const Wave& wave = step_.wave;
        const match3_time at = step_.start + last_hit + until_burst(timeline_.tweens);
        timeline_.tally(at, timeline_.scorer, wave.points);
        if (wave.points == 0 || wave.cleared.empty()) return;
        const Position heart = heart_of(wave.cleared);
        timeline_.say(at, center(heart), MATCH3_SPRITE_POINTS, wave.points, step_.before[heart].block);
    }

private:
    Fate& fate(Position at) { return step_.fates[step_.before.index(at)]; }
    match3_time burst(Position at) { return step_.start + fate(at).hit + until_burst(timeline_.tweens); }
    [[nodiscard]] const match3_profile& traits(Position at) const { return traits_of(mirror_, step_.before[at]); }
    [[nodiscard]] bool cleared(Position at) const {
        return std::find(step_.wave.cleared.begin(), step_.wave.cleared.end(), at) != step_.wave.cleared.end();
    }

    /// A wave does not say which match made a special. Its color's blocks that went beside it will do for show.
    void gather(Position at, Position special) {
        if (!cleared(at) || fate(at).joins || fate(at).hit > 0 || traits(at).color != traits(special).color) return;
        fate(at).joins = special;
        for (const Position next : {Position{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}}) {
            gather(next, special);
        }
    }

    void break_off(Position at, std::uint32_t material, std::uint32_t cue) {
        if (++breaks_ <= fully_shown_breaks || breaks_ % 5 == 0)
            timeline_.add({Kind::shards, burst(at), center(at), {}, step_.before[at].block, material});
        timeline_.cue(burst(at), cue);
    }

    void deliver(Position at) {
        const match3_time start = step_.start + fate(at).hit;
        const BlockId block = step_.before[at].block;
        const Point exit = center(at) + Point{0, 0.5F};
        fate(at).departs = true;
        timeline_.add({Kind::ring, start, exit, exit + Point{1.2F, 0}});
        timeline_.add({Kind::sparks, start, exit, {}, no_block, most_sparks});
        timeline_.add({Kind::delivery, start, center(at), {}, block});
        timeline_.cue(start, MATCH3_CUE_DELIVER);
    }

    /// Words are wider than a cell, so each has a row to itself, as near to `y` as may be. The points have the heart's.
    int free_row(int y) {
        if (written_rows_.none()) written_rows_.set(heart_of(step_.wave.cleared).y);
        for (int distance = 0; distance < step_.before.height(); ++distance) {
            for (const int row : {y - distance, y + distance}) {
                if (row < 0 || row >= step_.before.height() || written_rows_[row]) continue;
                written_rows_.set(row);
                return row;
            }
        }
        return y;
    }

    std::uint32_t reward(Position at, const match3_profile& profile) {
        const std::uint32_t extra_moves = mirror_.game().move_limit > 0 ? profile.extra_moves : 0;
        const std::pair<std::uint32_t, std::uint32_t> rewards[] = {
            {MATCH3_SPRITE_MULTIPLIER, profile.multiplier},
            {MATCH3_SPRITE_EXTRA_MOVES, extra_moves},
            {MATCH3_SPRITE_EXTRA_SECONDS, mirror_.game().time_limit_seconds > 0 ? profile.extra_seconds : 0},
            {MATCH3_SPRITE_ATTACK, profile.attack}};
        for (const auto& [caption, value] : rewards) {
            if (value == 0) continue;
            timeline_.add({Kind::ring, burst(at), center(at), center(at) + Point{1.3F, 0}});
            timeline_.say(burst(at), center({at.x, free_row(at.y)}), caption, value);
            timeline_.cue(burst(at), MATCH3_CUE_REWARD, caption);
        }
        timeline_.tally(burst(at), counter::moves, extra_moves);
        return extra_moves;
    }

    [[nodiscard]] std::vector<Position> thinned_jelly() const {
        std::vector<Position> cells;
        for (int i = 0; i < step_.before.size(); ++i) {
            if (jelly_on(step_.after[i].floor) < jelly_on(step_.before[i].floor))
                cells.push_back(step_.before.position(i));
        }
        return cells;
    }

    [[nodiscard]] std::vector<Position> counted_by(const match3_target& target) const {
        if (target.kind == MATCH3_TARGET_JELLY) return thinned_jelly();
        std::vector<Position> cells;
        for (const Position at : step_.wave.cleared) {
            if ((target.kind == MATCH3_TARGET_COLOR && traits(at).color == target.value) ||
                (target.kind == MATCH3_TARGET_BLOCK && step_.before[at].block == target.value) ||
                (target.kind == MATCH3_TARGET_BEHAVIOR && traits(at).behavior == target.value)) {
                cells.push_back(at);
            }
        }
        return cells;
    }

    Step& step_;
    const Mirror& mirror_;
    Timeline& timeline_;
    int breaks_ = 0;
    std::bitset<max_board_side> written_rows_;
};

}  // namespace

std::int64_t add_wave(match3_time now, const Wave& wave, std::uint32_t number, std::optional<Swap> swap,
                      const Mirror& mirror, Timeline& timeline) {
    std::optional<Step> step = timeline.next_step(now, Step::Kind::wave, wave);
    if (!step) return 0;
    step->fates.resize(step->before.size());
    Staging staging(*step, mirror, timeline);
    if (swap) staging.combine(*swap);

    const bool on_a_clock = mirror.game().time_limit_seconds > 0;
    const match3_time limit = on_a_clock ? longest_chain_on_a_clock_ms : longest_chain_ms;
    const match3_time last_hit = fire_shots(*step, mirror, timeline.reduced_motion ? 0 : limit, timeline);
    timeline.cue(step->start + step->windup, MATCH3_CUE_CLEAR, number);
    staging.make_specials();
    const std::int64_t extra_moves = staging.clear_blocks();
    staging.wear_down();
    for (std::uint32_t i = 0; i < std::min(wave.collected.size(), mirror.targets().size()); ++i) {
        if (wave.collected[i] > 0) staging.collect(i, wave.collected[i]);
    }
    staging.score(last_hit);

    step->falls = falls(step->before, wave);
    step->release = step->start + last_hit + until_release(timeline.tweens);
    match3_time fall_ms = timeline.tweens[MATCH3_TWEEN_FALL].ms;
    if (on_a_clock) {
        fall_ms = std::max(fall_ms - last_hit, fall_ms / 2);
    } else if (!timeline.reduced_motion) {
        fall_ms = scaled(fall_ms, std::sqrt(std::max(longest(step->falls) / usual_fall, 1.0F)));
    }
    time_falls(step->falls, step->release, fall_ms);
    for (const Fall& fall : step->falls) timeline.add({Kind::land, fall.lands, center(fall.to)});
    const match3_time duration = step->release + fall_ms - step->start;
    timeline.add(std::move(*step), duration);
    if (!wave.moved.empty() || !wave.entered.empty()) timeline.cue(timeline.steps_end(), MATCH3_CUE_LAND);
    return extra_moves;
}

}  // namespace match3::client
