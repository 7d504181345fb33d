#include "tests/reference/hits.hpp"

#include <algorithm>
#include <utility>

#include "tests/reference/targets.hpp"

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

Cells Hits::from_cells(const Cells& cells) {
    for (const Position at : cells) hit(at);
    return finish();
}

Cells Hits::from_matches(const Cells& fired) {
    for (const Position at : fired) hit(at);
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

    if (are(blast, blast) && a.taps && b.taps) {
        ++seen_["tap blast + tap blast"];
        hit_areas({{-4, -4, 4, 4}}, center);
    } else if ((are(line, bomb) || are(blast, bomb)) && a.taps) {
        ++seen_[a.behavior == line ? "bomb + tap line" : "bomb + tap blast"];
        combine_with_bomb(second, a, bombs_color());
    } else if (are(bomb, flyer) && b.taps) {
        ++seen_["bomb + tap flyer"];
        combine_with_bomb(first, b, bombs_color());
    } else if (are(line, line)) {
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
        combine_with_bomb(second, a, a.color);
    } else if (are(bomb, flyer) && b.color != Color::none) {
        ++seen_["bomb + flyer"];
        combine_with_bomb(first, b, b.color);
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

void Hits::combine_with_bomb(Position bomb, const Profile& other, Color color) {
    fired_ = {bomb};
    if (color == Color::none) return;
    taken_.insert(color);
    for (const Position at : field_.reading_order()) {
        if (field_.color(at) != color) continue;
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
    // An empty cell and a leaving ingredient count as hit for the floors that spread.
    if (field_.is_empty(at) || field_.is_leaving(at) || field_.can_be_hit(at)) {
        hit_block(at);
    } else if (field_.profile(at) != nullptr && field_.profile(at)->hit_by == HitBy::matches) {
        ++seen_["guard stops a special"];
    }
}

void Hits::hit_block(Position at) {
    if (holds(hit_, at)) return;
    for (const Position cell : field_.footprint(at)) hit_.push_back(cell);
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
        if (!is_shaken(near, field_.color(at))) continue;
        if (is_walled(*field_.level, at, near)) {
            ++seen_["wall stops a hit"];
        } else {
            hit_block(near);
        }
    }
}

/// Whether a match of this color that touches the cell hits it.
bool Hits::is_shaken(Position at, Color by) const {
    const Profile* block = field_.profile(at);
    if (block == nullptr) return false;
    if (field_.is_locked(at)) {
        return field_.is_hidden(at) || block->layers > 0 || block->indestructible ||
               field_.has(at, Behavior::ingredient);
    }
    if (block->hit_by == HitBy::specials) {
        ++seen_["guard stops a match"];
        return false;
    }
    if (block->only_color != Color::none) ++seen_[block->only_color == by ? "guard's color" : "guard stops a color"];
    return block->layers > 0 && (block->only_color == Color::none || block->only_color == by);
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

Color Hits::bombs_color() const {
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
    return best;
}

void Hits::fire_bomb() {
    const Color best = bombs_color();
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
    if (const auto* color = std::get_if<Color>(&target.what)) return field_.color(at) == *color;
    if (marks_serve(field_, at, target)) {
        if (!std::holds_alternative<Target::Jelly>(target.what)) ++seen_["flyer aims at a floor or a cover"];
        return true;
    }
    if (field_.profile(at) != nullptr && counts_for(*field_.level, field_.profile(at)->emits.block, target)) {
        ++seen_["flyer aims at a generator"];
        return true;
    }
    for (const Position before : chute_of(chutes_, at).cells) {
        if (before == at) break;
        if (field_.has(before, Behavior::ingredient) && counts(before)) {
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
