#include "view/specials.hpp"

#include <bitset>

namespace match3::client {
namespace {

// In cells.
constexpr float launch_ring = 1.5F;
constexpr float combination_ring = 3.5F;

/// Whether it reaches beyond its areas, to cells of its own choosing.
bool seeks_targets(const match3_profile& profile) {
    return profile.behavior == behavior::bomb || profile.behavior == behavior::flyer;
}

class Fireworks {
public:
    Fireworks(const Step& step, const Mirror& mirror) : step_(step), grid_(step.before), mirror_(mirror) {
        for (const Position at : step.wave.cleared) hit_.set(grid_.index(at));
        for (const Placement& cracked : step.wave.changed) hit_.set(grid_.index(cracked.at));
    }

    /// The profile of the special that went from a cell, or null.
    [[nodiscard]] const match3_profile* fired(Position at) const {
        const match3_profile* profile = hit(at) ? mirror_.profile(grid_[at].block) : nullptr;
        return profile && profile->behavior != behavior::none ? profile : nullptr;
    }

    void fire(Position at, const match3_profile& profile) {
        if (seeks_targets(profile)) {
            // A flyer's target is taken to be a cell that no match explains.
            for (const Position target : step_.wave.cleared) {
                if (profile.behavior == behavior::bomb || stands_alone(target)) {
                    effects.push_back(
                        {Effect::Kind::bolt, step_.start, center(at), center(target), grid_[target].block});
                }
            }
            return ring(at, launch_ring);
        }
        for (std::uint32_t i = 0; i < profile.area_count; ++i) {
            const match3_area& area = profile.areas[i];
            if (area.left == area.right || area.top == area.bottom) {
                beams(at, area, grid_[at].block);
            } else {
                const auto [first, last] = corners(at, area);
                ring(at, std::max(length(center(first) - center(at)), length(center(last) - center(at))) + 0.5F);
            }
        }
    }

    void combine(Swap swap) {
        for (const int offset : {-1, 0, 1}) {
            beams(swap.to, {-max_board_side, offset, max_board_side, offset}, grid_[swap.to].block);
            beams(swap.to, {offset, -max_board_side, offset, max_board_side}, grid_[swap.from].block);
        }
        ring(swap.to, combination_ring);
    }

    std::vector<Effect> effects;

private:
    [[nodiscard]] bool hit(Position at) const { return grid_.contains(at) && hit_[grid_.index(at)]; }

    [[nodiscard]] bool stands_alone(Position at) const {
        return !hit({at.x - 1, at.y}) && !hit({at.x + 1, at.y}) && !hit({at.x, at.y - 1}) && !hit({at.x, at.y + 1});
    }

    /// An area's first and last cell, cut off at the board's edges.
    [[nodiscard]] std::pair<Position, Position> corners(Position at, const match3_area& area) const {
        const auto reach = [&](std::int32_t dx, std::int32_t dy) {
            return Position{at.x + std::clamp(dx, -at.x, grid_.width() - 1 - at.x),
                            at.y + std::clamp(dy, -at.y, grid_.height() - 1 - at.y)};
        };
        return {reach(area.left, area.top), reach(area.right, area.bottom)};
    }

    [[nodiscard]] bool swept(Position first, Position last) const {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const match3_profile* profile = mirror_.profile(grid_[{x, y}].block);
                if (profile && !profile->indestructible && !hit({x, y})) return false;
            }
        }
        return true;
    }

    /// Both ways along an area that is one cell thick.
    void beams(Position at, const match3_area& area, BlockId block) {
        const auto [first, last] = corners(at, area);
        if (!swept(first, last)) return;
        const bool is_row = area.top == area.bottom;
        const Point origin = center(is_row ? Position{at.x, first.y} : Position{first.x, at.y});
        const Point to_edge = is_row ? Point{0.5F, 0} : Point{0, 0.5F};
        for (const Point end : {center(first) - to_edge, center(last) + to_edge}) {
            effects.push_back({Effect::Kind::beam, step_.start, origin, end, block});
        }
    }

    void ring(Position at, float radius) {
        effects.push_back(
            {Effect::Kind::ring, step_.start, center(at), center(at) + Point{radius, 0}, grid_[at].block});
    }

    const Step& step_;
    const Grid& grid_;
    const Mirror& mirror_;
    std::bitset<max_cells> hit_;
};

}  // namespace

std::vector<Effect> special_effects(const Step& wave, std::optional<Swap> swap, const Mirror& mirror) {
    Fireworks fireworks(wave, mirror);
    const bool combined = swap && fireworks.fired(swap->from) && fireworks.fired(swap->to);
    if (combined) fireworks.combine(*swap);
    for (const Position at : wave.wave.cleared) {
        const match3_profile* profile = fireworks.fired(at);
        const bool in_combination = combined && (at == swap->from || at == swap->to);
        if (profile && (!in_combination || seeks_targets(*profile))) fireworks.fire(at, *profile);
    }
    return std::move(fireworks.effects);
}

}  // namespace match3::client
