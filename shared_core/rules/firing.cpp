#include "firing.hpp"

#include <algorithm>
#include <utility>

#include "aim.hpp"
#include "cell_walk.hpp"

namespace match3 {

Firing::Firing(const Level& level, Table& table, const TargetCounts& targets_left, CellSet matched, Wave* wave)
    : level_(level),
      table_(table),
      targets_left_(targets_left),
      wave_(wave),
      matched_(matched),
      layered_(level.uses(trait::layered) ? table.board.with_trait(trait::layered) : CellSet()),
      hit_(matched) {
    hit_layers_beside(matched);
}

CellSet Firing::hit() const {
    const Board& board = table_.board;
    const CellSet shot = (hit_ - shaken_) & layered_;
    const CellSet cells = shot.empty() ? hit_ : hit_ - board.proof_against_specials(level_, shot);
    return level_.footprints().empty() ? cells : board.with_whole_blocks(level_, cells);
}

void Firing::spread() {
    const Board& board = table_.board;
    const CellSet specials = board.with_trait(trait::special);
    for (;;) {
        const CellSet waiting = (hit_ & specials) - fired_;
        if (!waiting.empty()) {
            fired_ |= waiting;
            for (const Position at : CellWalk(waiting)) fire(level_.profile(board.block(at)), at);
        } else if (flyers_landed_ < flyers_sent_) {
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

[[gnu::noinline]] void Firing::hit_areas(Position center, std::span<const Area> areas) {
    const Board& board = table_.board;
    for (const Area& area : areas) {
        show({center, area});
        const int top = std::max(center.y + area.top, 0);
        const int bottom = std::min(center.y + area.bottom, board.height() - 1);
        if (top > bottom) continue;
        const auto rows = static_cast<std::uint16_t>((2U << bottom) - (1U << top));
        const int right = std::min(center.x + area.right, board.width() - 1);
        for (int x = std::max(center.x + area.left, 0); x <= right; ++x) hit_.add_rows(x, rows);
    }
}

[[gnu::noinline]] void Firing::fire(const Profile& profile, Position at) {
    hit_areas(at, profile.areas);
    if (profile.behavior == Behavior::bomb) {
        if (const Color color = commonest_color(); color != Color::none) clear_by_color(at, color);
    }
    if (profile.behavior == Behavior::flyer) send_flyer(at);
}

CellSet Firing::take_color(Position bomb, Color color) {
    show({bomb, color});
    const CellSet blocks = table_.board.with_color(color_bit_of(color));
    colors_taken_ |= color_bit_of(color);
    hit_ |= blocks;
    return blocks;
}

void Firing::clear_by_color(Position bomb, Color color) {
    hit_layers_beside(take_color(bomb, color));
}

void Firing::send_flyer(Position from, const Profile* cargo) {
    ++flyers_sent_;
    if (wave_ != nullptr) take_offs_.push_back(from);
    if (cargo != nullptr) cargo_ = cargo;
}

void Firing::show(const Shot& shot) {
    if (wave_ != nullptr) wave_->shots.push_back(shot);
}

void Firing::hit_layers_beside(CellSet cells) {
    if (layered_.empty()) return;
    const Board& board = table_.board;
    CellSet beside = level_.walls().beside(cells) & layered_;
    if (level_.has_guards()) {
        for (const Position at : CellWalk(beside - board.locks())) {
            if (guard_holds(at, cells)) beside.remove(at);
        }
    }
    shaken_ |= beside;
    hit_ |= beside;
}

bool Firing::guard_holds(Position at, CellSet matches) const {
    const Board& board = table_.board;
    const Profile& profile = level_.profile(board.block(at));
    if (profile.only_color == Color::none) return profile.hit_by == HitBy::specials;
    return !level_.walls().beside(CellSet(at)).meets(matches & board.with_color(color_bit_of(profile.only_color)));
}

// The counts do not depend on what else is hit, so neither does the outcome on the order in which bombs fire.
Color Firing::commonest_color() const {
    Color commonest = Color::none;
    int most = 0;
    for (int i = 1; i <= max_colors; ++i) {
        const auto color = static_cast<Color>(i);
        if ((colors_taken_ & color_bit_of(color)) != 0) continue;
        const int count = (table_.board.with_color(color_bit_of(color)) - matched_).count();
        if (count > most) commonest = color;
        most = std::max(most, count);
    }
    return commonest;
}

[[gnu::noinline]] void Firing::land_flyer() {
    const int flyer = flyers_landed_++;
    const Board& board = table_.board;
    const Profile* cargo = std::exchange(cargo_, nullptr);
    const CellSet spared = board.hittable() - hit();
    const CellSet targets =
        most_useful(level_, board, targets_left_, spared - board.proof_against_specials(level_, spared));
    if (targets.empty()) return;
    const Position target = targets.nth(table_.flyers.below(table_.seed, targets.count()));
    hit_.add(target);
    if (wave_ != nullptr) show({take_offs_[flyer], target});
    if (cargo != nullptr) fire(*cargo, target);
}

}  // namespace match3
