#include "firing.hpp"

#include <algorithm>
#include <utility>

namespace match3 {
namespace {

std::uint8_t bit_of(Color color) {
    return static_cast<std::uint8_t>(1U << (static_cast<int>(color) - 1));
}

/// Of the candidates, those that a flyer prefers: specials, then blocks with layers, then the most points.
CellSet most_useful(const Level& level, const Board& board, CellSet candidates) {
    for (const std::uint8_t wanted : {trait::special, trait::layered}) {
        const CellSet such = level.uses(wanted) ? candidates & board.with_trait(wanted) : CellSet{};
        if (!such.empty()) return such;
    }
    if (level.has_even_points()) return candidates;
    CellSet best;
    unsigned most = 0;
    for (const Position at : candidates) {
        const unsigned points = level.summary(board.block(at)).points;
        if (points > most) best = {};
        if (points >= most) best.add(at);
        most = std::max(most, points);
    }
    return best;
}

}  // namespace

Firing::Firing(const Level& level, Table& table, CellSet matched)
    : level_(level), table_(table), matched_(matched), hit_(matched) {
    hit_layers_beside(matched);
}

void Firing::spread() {
    const Board& board = table_.board;
    const CellSet specials = board.with_trait(trait::special);
    for (;;) {
        const CellSet waiting = (hit_ & specials) - fired_;
        if (!waiting.empty()) {
            fired_ |= waiting;
            for (const Position at : waiting) fire(level_.profile(board.block(at)), at);
        } else if (flyers_in_air_ > 0) {
            land_flyer();
        } else {
            return;
        }
    }
}

void Firing::use_up(Position at) {
    hit_.add(at);
    fired_.add(at);
}

void Firing::hit_areas(Position center, std::span<const Area> areas) {
    const Board& board = table_.board;
    for (const Area& area : areas) {
        const int top = std::max(center.y + area.top, 0);
        const int bottom = std::min(center.y + area.bottom, board.height() - 1);
        if (top > bottom) continue;
        const auto rows = static_cast<std::uint16_t>((2U << bottom) - (1U << top));
        const int right = std::min(center.x + area.right, board.width() - 1);
        for (int x = std::max(center.x + area.left, 0); x <= right; ++x) hit_.add_rows(x, rows);
    }
}

void Firing::fire(const Profile& profile, Position at) {
    hit_areas(at, profile.areas);
    if (profile.behavior == Behavior::bomb) fire_bomb();
    if (profile.behavior == Behavior::flyer) send_flyer();
}

CellSet Firing::take_color(Color color) {
    const CellSet blocks = table_.board.with_color(bit_of(color));
    colors_taken_ |= bit_of(color);
    hit_ |= blocks;
    return blocks;
}

void Firing::clear_by_color(Color color) {
    hit_layers_beside(take_color(color));
}

void Firing::send_flyer(const Profile* cargo) {
    ++flyers_in_air_;
    if (cargo != nullptr) cargo_ = cargo;
}

void Firing::hit_layers_beside(CellSet cells) {
    if (level_.uses(trait::layered)) hit_ |= cells.beside() & table_.board.with_trait(trait::layered);
}

// The counts do not depend on what else is hit, so neither does the outcome on the order in which bombs fire.
void Firing::fire_bomb() {
    Color commonest = Color::none;
    int most = 0;
    for (int i = 1; i <= max_colors; ++i) {
        const auto color = static_cast<Color>(i);
        if ((colors_taken_ & bit_of(color)) != 0) continue;
        const int count = (table_.board.with_color(bit_of(color)) - matched_).count();
        if (count > most) commonest = color;
        most = std::max(most, count);
    }
    if (commonest != Color::none) clear_by_color(commonest);
}

void Firing::land_flyer() {
    --flyers_in_air_;
    const Board& board = table_.board;
    const Profile* cargo = std::exchange(cargo_, nullptr);
    const CellSet targets = most_useful(level_, board, board.with_trait(trait::clearable) - hit_);
    if (targets.empty()) return;
    const Position target = targets.nth(table_.flyers.below(table_.seed, targets.count()));
    hit_.add(target);
    if (cargo != nullptr) fire(*cargo, target);
}

}  // namespace match3
