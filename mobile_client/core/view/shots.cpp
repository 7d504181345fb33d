#include "view/shots.hpp"

#include <bitset>

namespace match3::client {
namespace {

using Kind = Effect::Kind;

// As parts of the fire tween: a beam crosses one cell, a special that is hit gets ready, and a bolt finds its block.
constexpr float per_cell = 0.085F;
constexpr float charge = 0.15F;
constexpr float bolt_travel = 0.3F;
// In cells, for each cell of a blast's radius.
constexpr float shake_per_radius = 0.03F;
constexpr float strongest_shake = 0.14F;

class Fireworks {
public:
    Fireworks(Step& step, const Mirror& mirror, const Tweens& tweens)
        : step_(step), grid_(step.before), mirror_(mirror), tweens_(tweens), cells_(grid_.size()) {
        for (const Position at : step.wave.cleared) touched_.set(grid_.index(at));
        for (const Placement& changed : step.wave.changed) touched_.set(grid_.index(changed.at));
        for (const Movement& emitted : step.wave.emitted) {
            if (grid_.contains(emitted.from)) touched_.set(grid_.index(emitted.from));
        }
    }

    void fire(const Shot& shot) {
        if (!grid_.contains(shot.at)) return;
        const match3_time start = firing_time(shot);
        if (const Area* area = std::get_if<Area>(&shot.what)) {
            sweep(shot.at, *area, start);
        } else if (const Color* color = std::get_if<Color>(&shot.what)) {
            take(shot.at, *color, start);
        } else if (const Position* target = std::get_if<Position>(&shot.what); grid_.contains(*target)) {
            fly(shot.at, *target, start);
        }
    }

    match3_time finish(match3_time limit, Timeline& timeline) {
        time_the_rest();
        time_large_blocks();
        match3_time last = 0;
        for (const Fate& each : step_.fates) last = std::max(last, each.hit);
        const float pace = last > limit ? static_cast<float>(limit) / static_cast<float>(last) : 1;
        for (Fate& each : step_.fates) {
            each.hit = scaled(each.hit, pace);
            each.turns_at = scaled(each.turns_at, pace);
        }
        step_.windup = scaled(step_.windup, pace);
        for (Effect effect : effects_) {
            effect.start = step_.start + scaled(effect.start, pace);
            effect.travel = scaled(effect.travel, pace);
            timeline.add(effect);
        }
        for (const auto& [at, cue] : cues_) timeline.cue(step_.start + scaled(at, pace), cue.kind, cue.value);
        return scaled(last, pace);
    }

private:
    enum class Reached : std::uint8_t { not_yet, by_area, by_color, by_flyer };

    struct CellState {
        Reached reached = Reached::not_yet;
        std::optional<match3_time> fires;
        /// What a flyer brought here to fire.
        BlockId cargo = no_block;
    };

    Fate& fate(Position at) { return step_.fates[grid_.index(at)]; }
    CellState& state(Position at) { return cells_[grid_.index(at)]; }
    [[nodiscard]] const match3_profile& traits(Position at) const { return traits_of(mirror_, grid_[at]); }
    [[nodiscard]] match3_time part_of_fire(float part) const { return scaled(tweens_[MATCH3_TWEEN_FIRE].ms, part); }
    [[nodiscard]] bool combining(Position at) const {
        return step_.combined && (at == step_.combined->from || at == step_.combined->to);
    }

    BlockId light_of(Position at) { return state(at).cargo != no_block ? state(at).cargo : grid_[at].block; }

    void cue(match3_time at, std::uint32_t kind, std::uint32_t value = 0) { cues_.push_back({at, {kind, value}}); }

    void round(Kind kind, match3_time start, Position at, float radius) {
        effects_.push_back({kind, start, center(at), center(at) + Point{radius, 0}, light_of(at)});
    }

    /// A block goes with the first thing that reaches it, but waits for a flyer that is making for it.
    void reach(Position at, match3_time time, Reached how) {
        CellState& cell = state(at);
        const bool keeps_its_time =
            cell.reached == Reached::by_flyer || (cell.reached != Reached::not_yet && fate(at).hit <= time);
        if (cell.fires || (keeps_its_time && how != Reached::by_flyer)) return;
        cell.reached = how;
        fate(at).hit = time;
    }

    /// All of one cell's shots leave together, once whatever set it off has got there.
    match3_time firing_time(const Shot& shot) {
        CellState& cell = state(shot.at);
        Fate& origin = fate(shot.at);
        if (cell.fires) return *cell.fires;
        if (cell.reached == Reached::not_yet) {
            origin.hit = step_.windup;
        } else if (cell.reached == Reached::by_color && !is_special(traits(shot.at))) {
            origin.turns_into = special_for(shot);
            origin.turns_at = origin.hit;
            origin.hit += part_of_fire(1);
        } else if (cell.reached != Reached::by_flyer) {
            origin.hit += part_of_fire(charge);
        }
        return *(cell.fires = origin.hit);
    }

    /// The level's special, of the cell's color or of none, that would have made this shot. It need not have one.
    [[nodiscard]] BlockId special_for(const Shot& shot) const {
        const Area* area = std::get_if<Area>(&shot.what);
        for (std::uint32_t block = 1; const match3_profile* special = mirror_.profile(block); ++block) {
            if (special->color != traits(shot.at).color && !special->taps) continue;
            const auto same = [area](const match3_area& own) {
                return *area == Area{own.left, own.top, own.right, own.bottom};
            };
            if (area ? std::any_of(special->areas, special->areas + special->area_count, same)
                     : special->behavior == behavior::flyer) {
                return static_cast<BlockId>(block);
            }
        }
        return no_block;
    }

    void sweep(Position at, const Area& area, match3_time start) {
        const Position first{std::max(at.x + area.left, 0), std::max(at.y + area.top, 0)};
        const Position last{std::min(at.x + area.right, grid_.width() - 1),
                            std::min(at.y + area.bottom, grid_.height() - 1)};
        float radius = 0;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const float distance = length(center({x, y}) - center(at));
                radius = std::max(radius, distance);
                reach({x, y}, start + part_of_fire(per_cell * distance), Reached::by_area);
            }
        }
        if (first.x > last.x || first.y > last.y) return;

        const int width = area.right - area.left + 1;
        const int height = area.bottom - area.top + 1;
        if (width == 1 && height == 1) {
            round(Kind::ring, start, first, 1.1F);
            round(Kind::glow, start, first, 1);
        } else if (std::max(width, height) >= 3 * std::min(width, height)) {
            beams(at, first, last, width > height, start);
            // The short ones are a flyer's, which has a sound of its own.
            if (std::max(width, height) > 3 || traits(at).behavior != behavior::flyer)
                cue(start, MATCH3_CUE_FIRE, behavior::line);
        } else {
            round(Kind::glow, start, at, radius + 0.8F);
            round(Kind::ring, start, at, radius + 0.9F);
            if (radius > 2) round(Kind::ring, start + part_of_fire(0.3F), at, radius + 0.9F);
            round(Kind::shake, start, at, std::min(shake_per_radius * radius, strongest_shake));
            cue(start, MATCH3_CUE_FIRE, behavior::blast);
        }
    }

    /// Both ways along each row, or each column, of a long area.
    void beams(Position at, Position first, Position last, bool rows, match3_time start) {
        const Point to_edge = rows ? Point{0.5F, 0} : Point{0, 0.5F};
        for (int lane = rows ? first.y : first.x; lane <= (rows ? last.y : last.x); ++lane) {
            const auto cell = [&](Position along) {
                return center(rows ? Position{along.x, lane} : Position{lane, along.y});
            };
            const Point origin = cell({std::clamp(at.x, first.x, last.x), std::clamp(at.y, first.y, last.y)});
            for (const Point end : {cell(first) - to_edge, cell(last) + to_edge}) {
                effects_.push_back(
                    {Kind::beam, start, origin, end, light_of(at), 0, part_of_fire(per_cell * length(end - origin))});
            }
        }
        round(Kind::glow, start, at, 1);
    }

    /// Bolts go to each block of the color in turn, and the bomb holds out until the last.
    void take(Position at, Color color, match3_time start) {
        std::vector<Position> victims;
        for (int i = 0; i < grid_.size(); ++i) {
            const Position cell = grid_.position(i);
            const int cover = kind_of(grid_[i].cover);
            if (cover < MATCH3_KIND_COUNT && mirror_.terrain().cover_hides[cover]) continue;
            if (touched_[i] && !combining(cell) && traits(cell).color == static_cast<std::uint32_t>(color))
                victims.push_back(cell);
        }
        const match3_time travel = part_of_fire(bolt_travel);
        for (std::size_t i = 0; i < victims.size(); ++i) {
            const match3_time sent = start + part_of_fire(static_cast<float>(i) / static_cast<float>(victims.size()));
            effects_.push_back({Kind::bolt, sent, center(at), center(victims[i]), grid_[victims[i]].block, 0, travel});
            reach(victims[i], sent + travel, Reached::by_color);
        }
        fate(at).hit = start + part_of_fire(1);
        round(Kind::ring, start, at, 1.5F);
        round(Kind::glow, fate(at).hit, at, 1.5F);
        cue(start, MATCH3_CUE_FIRE, behavior::bomb);
    }

    void fly(Position at, Position target, match3_time start) {
        Effect flight{
            Kind::flyer, start, center(at), center(target), grid_[at].block, flights_++, tweens_[MATCH3_TWEEN_FLY].ms};
        if (fate(at).turns_into != no_block) flight.block = fate(at).turns_into;
        if (combining(at)) {
            const Position other = at == step_.combined->to ? step_.combined->from : step_.combined->to;
            const bool other_flies = traits(other).behavior == behavior::flyer;
            Effect cargo = flight;
            (other_flies ? flight : cargo).block = grid_[other].block;
            // What a flyer carries follows a moment behind it.
            cargo.start += cargo.travel / 10;
            cargo.travel -= cargo.travel / 10;
            const std::uint32_t carried = traits_of(mirror_, {cargo.block}).behavior;
            if (carried == behavior::line || carried == behavior::blast) {
                effects_.push_back(cargo);
                state(target).cargo = cargo.block;
            }
        }
        effects_.push_back(flight);
        if (fate(at).hit == start) fate(at).departs = true;
        const match3_time arrival = start + flight.travel;
        reach(target, arrival, Reached::by_flyer);
        round(Kind::ring, arrival, target, 1.1F);
        round(Kind::glow, arrival, target, 0.9F);
        cue(start, MATCH3_CUE_FIRE, behavior::flyer);
        cue(arrival, MATCH3_CUE_STRIKE);
    }

    /// What no shot reached was matched, and goes at once, or else goes with a block beside it, as a crate does.
    void time_the_rest() {
        for (int i = 0; i < grid_.size(); ++i) {
            const Position at = grid_.position(i);
            if (!touched_[i] || cells_[i].reached != Reached::not_yet || cells_[i].fires) continue;
            std::optional<match3_time> earliest;
            for (const Position next :
                 {Position{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}}) {
                if (!grid_.contains(next) || !touched_[grid_.index(next)] || traits(next).color == 0) continue;
                earliest = std::min(earliest.value_or(MATCH3_NEVER), fate(next).hit);
            }
            fate(at).hit = std::max(traits(at).color == 0 ? earliest.value_or(0) : 0, step_.windup);
        }
        if (step_.combined) {
            fate(step_.combined->from).hit = fate(step_.combined->to).hit;
            fate(step_.combined->from).departs = fate(step_.combined->to).departs;
        }
    }

    /// All the cells of one go together, with the first that a shot reaches.
    void time_large_blocks() {
        for (const bool gathered : {false, true}) {
            for (int i = 0; i < grid_.size(); ++i) {
                const Position corner = mirror_.corner_of(grid_.position(i), grid_[i].block);
                if (gathered) {
                    step_.fates[i].hit = fate(corner).hit;
                } else if (cells_[i].reached != Reached::not_yet && corner != grid_.position(i)) {
                    reach(corner, step_.fates[i].hit, cells_[i].reached);
                }
            }
        }
    }

    Step& step_;
    const Grid& grid_;
    const Mirror& mirror_;
    const Tweens& tweens_;
    std::bitset<max_cells> touched_;
    std::vector<CellState> cells_;
    std::uint32_t flights_ = 0;
    // Their times count from the wave's start, at full length.
    std::vector<Effect> effects_;
    std::vector<std::pair<match3_time, match3_cue>> cues_;
};

}  // namespace

const match3_profile& traits_of(const Mirror& mirror, Cell cell) {
    static constexpr match3_profile none{.width = 1, .height = 1};
    const match3_profile* profile = mirror.profile(cell.block);
    return profile ? *profile : none;
}

bool is_special(const match3_profile& traits) {
    return traits.area_count > 0 || (traits.behavior >= behavior::line && traits.behavior <= behavior::flyer);
}

match3_time fire_shots(Step& wave, const Mirror& mirror, match3_time limit, Timeline& timeline) {
    Fireworks fireworks(wave, mirror, timeline.tweens);
    for (const Shot& shot : wave.wave.shots) fireworks.fire(shot);
    return fireworks.finish(limit, timeline);
}

}  // namespace match3::client
