#include "tests/reference/hits.hpp"

#include <algorithm>
#include <utility>

namespace match3::reference {
namespace {

constexpr int far = max_board_side;
constexpr Area whole_row{-far, 0, far, 0};
constexpr Area whole_column{0, -far, 0, far};

/// Leaves the cells that pass, if there are any.
template <class Test>
bool narrow(Cells& cells, Test passes) {
    if (std::ranges::none_of(cells, passes)) return false;
    std::erase_if(cells, [&](Position at) { return !passes(at); });
    return true;
}

}  // namespace

Cells Hits::from_hammer(Position at) {
    hit(at);
    return finish();
}

Cells Hits::from_matches() {
    for (const Match& match : field_.matches()) matched_.insert(matched_.end(), match.cells.begin(), match.cells.end());
    for (const Position at : matched_) hit_with_layers_beside(at);
    return finish();
}

Cells Hits::from_combination(Swap swap) {
    hit(swap.from);
    hit(swap.to);
    fired_ = {swap.from, swap.to};
    // In the order of the behaviors, so that each pair has one spelling.
    if (field_.profile(swap.from)->behavior <= field_.profile(swap.to)->behavior) {
        combine(swap.from, swap.to, swap.to);
    } else {
        combine(swap.to, swap.from, swap.to);
    }
    return finish();
}

void Hits::combine(Position first, Position second, Position center) {
    using enum Behavior;
    const Profile& a = *field_.profile(first);
    const Profile& b = *field_.profile(second);
    const auto are = [&](Behavior one, Behavior other) { return a.behavior == one && b.behavior == other; };

    if (are(line, line)) {
        ++seen_["line + line"];
        hit_areas({whole_row, whole_column}, center);
    } else if (are(line, blast)) {
        ++seen_["line + blast"];
        hit_areas({{-far, -1, far, 1}, {-1, -far, 1, far}}, center);
    } else if (are(blast, blast)) {
        ++seen_["blast + blast"];
        hit_areas({{-2, -2, 2, 2}}, center);
    } else if (are(bomb, bomb)) {
        ++seen_["bomb + bomb"];
        hit_areas({{-far, -far, far, far}}, center);
    } else if (!is_special(a) || !is_special(b)) {
        ++seen_["bomb + color"];
        clear_by_color(is_special(a) ? b.color : a.color);
    } else if ((are(line, bomb) || are(blast, bomb)) && a.color != Color::none) {
        ++seen_[a.behavior == line ? "bomb + line" : "bomb + blast"];
        combine_with_bomb(second, a);
    } else if (are(bomb, flyer) && b.color != Color::none) {
        ++seen_["bomb + flyer"];
        combine_with_bomb(first, b);
    } else if (are(line, flyer) || are(blast, flyer)) {
        ++seen_[a.behavior == line ? "flyer + line" : "flyer + blast"];
        fire(b, center);
        carried_ = &a;
    } else {
        ++seen_[are(flyer, flyer) ? "flyer + flyer" : "another pair"];
        fire(a, center);
        fire(b, center);
        if (are(flyer, flyer)) ++in_the_air_;
    }
}

void Hits::combine_with_bomb(Position bomb, const Profile& other) {
    fired_ = {bomb};
    taken_.insert(other.color);
    for (const Position at : field_.reading_order()) {
        if (field_.color(at) != other.color) continue;
        hit(at);
        if (field_.is_locked(at)) ++seen_["bomb spares a lock from firing"];
        if (is_special(*field_.profile(at)) || field_.is_locked(at)) continue;
        if (other.behavior == Behavior::line) hit_areas({(at.x + at.y) % 2 == 0 ? whole_row : whole_column}, at);
        if (other.behavior == Behavior::blast) hit_areas({{-1, -1, 1, 1}}, at);
        if (other.behavior == Behavior::flyer) fire(other, at);
    }
}

Cells Hits::finish() {
    for (;;) {
        const auto next = std::ranges::find_if(hit_, [&](Position at) { return can_fire(at) && !holds(fired_, at); });
        if (next != hit_.end()) {
            const Position at = *next;
            fired_.push_back(at);
            fire(*field_.profile(at), at);
        } else if (in_the_air_ > 0) {
            --in_the_air_;
            land_flyer();
        } else {
            std::ranges::sort(hit_, reads_before);
            return hit_;
        }
    }
}

void Hits::hit(Position at) {
    if (field_.can_be_hit(at) && !holds(hit_, at)) hit_.push_back(at);
}

void Hits::hit_areas(const std::vector<Area>& areas, Position center) {
    for (const Area& area : areas) {
        for (int dy = area.top; dy <= area.bottom; ++dy) {
            for (int dx = area.left; dx <= area.right; ++dx) hit({center.x + dx, center.y + dy});
        }
    }
}

void Hits::hit_with_layers_beside(Position at) {
    hit(at);
    for (const Position near : beside(at)) {
        if (field_.profile(near) != nullptr && field_.profile(near)->layers > 0) hit(near);
    }
}

void Hits::clear_by_color(Color color) {
    taken_.insert(color);
    for (const Position at : field_.reading_order()) {
        if (field_.color(at) == color) hit_with_layers_beside(at);
    }
}

void Hits::fire(const Profile& special, Position center) {
    hit_areas(special.areas, center);
    if (special.behavior == Behavior::bomb) fire_bomb();
    if (special.behavior == Behavior::flyer) ++in_the_air_;
}

void Hits::fire_bomb() {
    Color best = Color::none;
    std::ptrdiff_t most = 0;
    for (int place = 1; place <= max_colors; ++place) {
        const auto color = static_cast<Color>(place);
        const auto count = std::ranges::count_if(
            field_.reading_order(), [&](Position at) { return field_.color(at) == color && !holds(matched_, at); });
        if (count > most && !taken_.contains(color)) {
            best = color;
            most = count;
        }
    }
    ++seen_[best == Color::none ? "bomb finds no color" : taken_.empty() ? "bomb fires" : "bomb takes a further color"];
    if (best != Color::none) clear_by_color(best);
}

void Hits::land_flyer() {
    const Profile* carried = std::exchange(carried_, nullptr);
    Cells candidates = field_.where([&](Position at) { return field_.can_be_hit(at) && !holds(hit_, at); });
    if (candidates.empty()) {
        ++seen_["flyer finds no block"];
        return;
    }
    aim(candidates);
    const Position target = flyers_.one_of(candidates);
    if (field_.is_empty(target)) ++seen_["flyer lands on bare jelly"];
    hit(target);
    if (carried != nullptr) fire(*carried, target);
}

void Hits::aim(Cells& candidates) {
    const std::vector<Target>& targets = field_.level->goal.targets;
    const auto serves_open_target = [&](Position at, bool of_color) {
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const bool asked = std::holds_alternative<Color>(targets[i].what) == of_color;
            if (asked && targets_left_[i] > 0 && serves(at, targets[i])) return true;
        }
        return false;
    };
    const auto points = [&](Position at) { return field_.is_empty(at) ? 0 : field_.profile(at)->points; };
    const auto takes_more_hits = [&](Position at) {
        return !field_.is_empty(at) && (field_.profile(at)->layers > 0 || field_.is_locked(at));
    };

    if (narrow(candidates, [&](Position at) { return serves_open_target(at, false); })) {
        ++seen_["flyer lands on a target"];
    } else if (narrow(candidates, [&](Position at) { return serves_open_target(at, true); })) {
        ++seen_["flyer lands on a color"];
    } else if (narrow(candidates, [&](Position at) { return can_fire(at); })) {
        ++seen_["flyer lands on a special"];
    } else if (narrow(candidates, takes_more_hits)) {
        ++seen_["flyer lands on layers"];
    } else {
        ++seen_["flyer lands on points"];
        std::uint32_t most = 0;
        for (const Position at : candidates) most = std::max(most, points(at));
        narrow(candidates, [&](Position at) { return points(at) == most; });
    }
}

bool Hits::serves(Position at, const Target& target) const {
    const auto counts = [&](Position cell) { return counts_for(*field_.level, field_.grid[cell].block, target); };
    if (std::holds_alternative<Target::Jelly>(target.what)) return jelly_on(field_.grid[at].floor) > 0;
    for (Position above{at.x, 0}; above.y < at.y; ++above.y) {
        if (field_.has(above, Behavior::ingredient) && counts(above)) {
            ++seen_["flyer aims below an ingredient"];
            return true;
        }
    }
    return counts(at);
}

bool Hits::can_fire(Position at) const {
    return field_.profile(at) != nullptr && is_special(*field_.profile(at)) && !field_.is_locked(at);
}

}  // namespace match3::reference
