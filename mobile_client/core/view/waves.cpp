#include "view/waves.hpp"

#include <bitset>

#include "view/fixtures.hpp"
#include "view/shots.hpp"

namespace match3::client {
namespace {

using Kind = Effect::Kind;

// The longest that shots may hold up a wave's fall. On a clock the fall makes up for it, or specials would cost time.
constexpr match3_time longest_chain_ms = 1500;
constexpr match3_time longest_chain_on_a_clock_ms = 120;
// A finale has dozens of waves, and the player only looks on.
constexpr match3_time longest_chain_in_a_finale_ms = 350;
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
        if (swap.is_tap() || step_.wave.shots.empty() || !cleared(swap.from) || !cleared(swap.to) ||
            !(specials || bomb))
            return;
        // They meet where the first shot leaves from.
        step_.combined = step_.wave.shots.front().at == swap.from ? Swap{swap.to, swap.from} : swap;
        step_.windup = timeline_.tweens[MATCH3_TWEEN_COMBINE].ms;
        timeline_.cue(step_.start, MATCH3_CUE_COMBINE);
    }

    /// Generators throw their pieces, which fly for `flight`. Returns when the last lands, as the time of a hit.
    match3_time emit(match3_time flight) {
        match3_time last = 0;
        for (const auto& [from, to] : step_.wave.emitted) {
            if (!step_.before.contains(from)) continue;
            timeline_.add({Kind::pulse, burst(from), center(from)});
            timeline_.cue(burst(from), MATCH3_CUE_EMIT);
            for (const auto& [at, piece] : step_.wave.made) {
                if (at != to) continue;
                const match3_time arrival = std::max(fate(from).hit + flight, fate(to).hit);
                fate(to).made = fate(to).thrown = true;
                fate(to).made_at = arrival + until_burst(timeline_.tweens);
                fate(to).replaced = !cleared(to);
                timeline_.add({Kind::thrown, burst(from), middle(from), center(to), piece.block, piece.counter,
                               arrival - fate(from).hit});
                timeline_.add({Kind::ring, step_.start + fate(to).made_at, center(to), center(to) + Point{0.9F, 0}});
                last = std::max(last, arrival);
            }
        }
        return last;
    }

    void make_specials() {
        for (const Placement& special : step_.wave.made) {
            if (fate(special.at).thrown) continue;
            fate(special.at).made = true;
            fate(special.at).made_at = burst(special.at) - step_.start;
            gather(special.at, special.at);
            const Point at = center(special.at);
            timeline_.add({Kind::glow, burst(special.at), at, at + Point{1.1F, 0}, special.cell.block});
            timeline_.add({Kind::ring, burst(special.at), at, at + Point{1, 0}, special.cell.block});
            timeline_.cue(burst(special.at), MATCH3_CUE_MAKE);
        }
    }

    /// Returns the extra moves that the blocks gave. In a finale they give nothing but points.
    std::int64_t clear_blocks(bool in_finale) {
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
            if (!in_finale && is_corner(at)) extra_moves += reward(at, profile);
        }
        return extra_moves;
    }

    void wear_down() {
        for (const auto& [at, after] : step_.wave.changed) {
            const Cell before = step_.before[at];
            if (const int kind = kind_of(before.cover); before.cover != after.cover) {
                break_off(at, kind == 0 ? std::uint32_t{MATCH3_SPRITE_LOCK} : shard_of(MATCH3_SPRITE_COVER, kind),
                          kind == 0 ? MATCH3_CUE_UNLOCK : MATCH3_CUE_UNCOVER);
            }
            if (before.block == after.block && before.counter > after.counter)
                break_off(at, MATCH3_SPRITE_BLOCK, MATCH3_CUE_CRACK);
            if (!cleared(at)) timeline_.add({Kind::shiver, burst(at), center(at)});
        }
        for (int i = 0; i < step_.before.size(); ++i) {
            const Position at = step_.before.position(i);
            const int kind = kind_of(step_.before[i].floor);
            const int gained = layers_of(step_.after[i].floor) - layers_of(step_.before[i].floor);
            if (gained > 0) timeline_.cue(burst(at), MATCH3_CUE_SPREAD);
            if (gained >= 0) continue;
            break_off(at, kind == 0 ? std::uint32_t{MATCH3_SPRITE_JELLY} : shard_of(MATCH3_SPRITE_FLOOR, kind),
                      kind == 0 ? MATCH3_CUE_SPLASH : MATCH3_CUE_WEAR);
        }
    }

    void raise_treasures() {
        for (const std::uint32_t index : step_.wave.found) {
            if (index >= mirror_.terrain().treasures.size()) continue;
            const Movement corners = mirror_.terrain().treasures[index];
            const match3_sprite treasure = treasure_sprite(corners, index);
            const Point at{treasure.x, treasure.y};
            match3_time freed = step_.start;
            for (int y = corners.from.y; y <= corners.to.y; ++y) {
                for (int x = corners.from.x; x <= corners.to.x; ++x) {
                    if (step_.before[{x, y}].floor != step_.after[{x, y}].floor) freed = std::max(freed, burst({x, y}));
                }
            }
            timeline_.add({Kind::glow, freed, at, at + Point{std::max(treasure.width, treasure.height), 0}});
            timeline_.add({Kind::treasure, freed, at, {treasure.width, treasure.height}, no_block, index});
            timeline_.add({Kind::sparks, freed, at, {}, no_block, 2 * most_sparks});
            timeline_.cue(freed, MATCH3_CUE_FIND);
            found_.push_back({at, freed + timeline_.tweens[MATCH3_TWEEN_POINTS].ms * 3 / 4});
        }
    }

    void collect(std::uint32_t index, std::uint32_t count) {
        const std::vector<Source> sources = counted_by(mirror_.targets()[index]);
        const std::optional<Point> place = timeline_.reduced_motion ? std::nullopt : timeline_.target_places[index];
        const std::size_t flights =
            std::max<std::size_t>(std::min({sources.size(), most_flights, std::size_t{count}}), 1);
        for (std::size_t i = 0; i < flights; ++i) {
            match3_time arrival = step_.start + until_burst(timeline_.tweens);
            if (!sources.empty()) {
                const Source& from = sources[i * sources.size() / flights];
                arrival = from.leaves;
                if (place) {
                    const match3_time travel =
                        timeline_.tweens[MATCH3_TWEEN_COLLECT].ms + static_cast<match3_time>(i) * between_flights_ms;
                    timeline_.add({Kind::collected, arrival, from.at, *place, no_block, index, travel});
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
    /// Where and when something sets off for a target.
    struct Source {
        Point at;
        match3_time leaves = 0;
    };

    static std::uint32_t shard_of(std::uint32_t sprite_kind, int kind) {
        return sprite_kind + 256 * static_cast<std::uint32_t>(kind);
    }

    [[nodiscard]] bool is_corner(Position at) const { return mirror_.corner_of(at, step_.before[at].block) == at; }
    [[nodiscard]] Point middle(Position at) const { return middle_of_block(mirror_, at, step_.before[at].block); }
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
        const Point down = along(mirror_.terrain().direction);
        const Point exit = center(at) + down * 0.5F;
        fate(at).departs = true;
        timeline_.add({Kind::ring, start, exit, exit + Point{1.2F, 0}});
        timeline_.add({Kind::sparks, start, exit, {}, no_block, most_sparks});
        timeline_.add({Kind::delivery, start, center(at), down, block});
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

    [[nodiscard]] bool counts_block(const match3_target& target, Cell cell) const {
        const match3_profile& profile = traits_of(mirror_, cell);
        return (target.kind == MATCH3_TARGET_COLOR && profile.color == target.value) ||
               (target.kind == MATCH3_TARGET_BLOCK && cell.block == target.value) ||
               (target.kind == MATCH3_TARGET_BEHAVIOR && profile.behavior == target.value);
    }

    static bool counts_fixture(const match3_target& target, Cell before, Cell after) {
        const auto names = [&target](int kind) { return (target.value >> kind & 1) != 0; };
        switch (target.kind) {
            case MATCH3_TARGET_JELLY: return jelly_on(after.floor) < jelly_on(before.floor);
            case MATCH3_TARGET_FLOORS:
                // A bare floor has kind 0, so the sum is the kind that came or went.
                return (layers_of(before.floor) == 0) != (layers_of(after.floor) == 0) &&
                       names(kind_of(before.floor) + kind_of(after.floor));
            case MATCH3_TARGET_COVERS:
                return before.cover != Cover::none && after.cover == Cover::none && names(kind_of(before.cover));
            default: return false;
        }
    }

    std::vector<Source> counted_by(const match3_target& target) {
        if (target.kind == MATCH3_TARGET_TREASURES) return found_;
        std::vector<Source> sources;
        for (int i = 0; i < step_.before.size(); ++i) {
            const Position at = step_.before.position(i);
            if (counts_fixture(target, step_.before[i], step_.after[i])) sources.push_back({center(at), burst(at)});
        }
        for (const Position at : step_.wave.cleared) {
            if (!counts_block(target, step_.before[at]) || !is_corner(at)) continue;
            const bool delivered = traits(at).behavior == behavior::ingredient;
            sources.push_back(
                {middle(at), burst(at) + (delivered ? timeline_.tweens[MATCH3_TWEEN_DELIVER].ms / 2 : 0)});
        }
        for (const auto& [from, to] : step_.wave.emitted) {
            if (from != to || !step_.before.contains(from) || !counts_block(target, unpack(traits(from).emits)))
                continue;
            sources.push_back({middle(from), burst(from)});
        }
        return sources;
    }

    Step& step_;
    const Mirror& mirror_;
    Timeline& timeline_;
    int breaks_ = 0;
    std::vector<Source> found_;
    std::bitset<max_board_side> written_rows_;
};

}  // namespace

std::int64_t add_wave(match3_time now, const Wave& wave, const WavePlace& place, const Mirror& mirror,
                      Timeline& timeline) {
    std::optional<Step> step = timeline.next_step(now, Step::Kind::wave, wave);
    if (!step) return 0;
    step->fates.resize(step->before.size());
    Staging staging(*step, mirror, timeline);
    if (place.swap) staging.combine(*place.swap);

    const bool on_a_clock = mirror.game().time_limit_seconds > 0;
    match3_time limit = place.in_finale ? longest_chain_in_a_finale_ms : longest_chain_ms;
    if (on_a_clock) limit = longest_chain_on_a_clock_ms;
    if (timeline.reduced_motion) limit = 0;
    match3_time last_hit = fire_shots(*step, mirror, limit, timeline);
    const match3_time flight = std::min(timeline.tweens[MATCH3_TWEEN_FLY].ms * 2 / 3, limit - last_hit);
    last_hit = std::max(last_hit, staging.emit(std::max<match3_time>(flight, 0)));
    timeline.cue(step->start + step->windup, MATCH3_CUE_CLEAR, place.number);
    staging.make_specials();
    const std::int64_t extra_moves = staging.clear_blocks(place.in_finale);
    staging.wear_down();
    staging.raise_treasures();
    for (std::uint32_t i = 0; i < std::min(wave.collected.size(), mirror.targets().size()); ++i) {
        if (wave.collected[i] > 0) staging.collect(i, wave.collected[i]);
    }
    staging.score(last_hit);

    step->falls = falls(step->before, mirror.terrain(), wave);
    step->release = step->start + last_hit + until_release(timeline.tweens);
    match3_time fall_ms = timeline.tweens[MATCH3_TWEEN_FALL].ms;
    if (on_a_clock) {
        fall_ms = std::max(fall_ms - last_hit, fall_ms / 2);
    } else if (!timeline.reduced_motion) {
        fall_ms = scaled(fall_ms, std::sqrt(std::max(longest(step->falls) / usual_fall, 1.0F)));
    }
    time_falls(step->falls, step->release, fall_ms);
    for (const Fall& fall : step->falls) {
        timeline.add({Kind::land, fall.lands, center(fall.to), along(mirror.terrain().direction)});
        for (const Fall::Leg& leg : fall.legs) {
            if (leg.kind == Fall::Leg::Kind::portal) timeline.cue(step->release, MATCH3_CUE_PORTAL);
        }
    }
    const match3_time duration = step->release + fall_ms - step->start;
    timeline.add(std::move(*step), duration);
    if (!wave.moved.empty() || !wave.entered.empty()) timeline.cue(timeline.steps_end(), MATCH3_CUE_LAND);
    return extra_moves;
}

}  // namespace match3::client
