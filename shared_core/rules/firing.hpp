#pragma once

#include <array>
#include <span>
#include <vector>

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// The hits of one wave, as they spread from special to special. The board is not changed.
class Firing {
public:
    /// `wave`, unless it is null, receives the shots.
    Firing(const Level& level, Table& table, const TargetCounts& targets_left, CellSet matched, Wave* wave);

    /// Fires every special that is hit and has not fired, and sends every flyer, until nothing new is hit.
    void spread();

    [[nodiscard]] CellSet hit() const;
    [[nodiscard]] bool sent_flyers() const { return flyers_sent_ != 0; }

    // What a combination is built from.

    /// Hits the cell, with nothing to show for it but what its block does.
    void light(Position at) { hit_.add(at); }
    /// Hits the cell, whose block then does not fire on its own.
    void use_up(Position at);
    void hit_areas(Position center, std::span<const Area> areas);
    /// Does what a block of this profile does when it fires at `at`.
    void fire(const Profile& profile, Position at);
    /// The color that a bomb would take now, or none.
    [[nodiscard]] Color commonest_color() const;
    /// Hits every block of the color, which no bomb will then choose.
    CellSet take_color(Position bomb, Color color);
    void clear_by_color(Position bomb, Color color);
    /// The flyer lands once nothing else is left to fire. `cargo`, if any, fires where it lands.
    void send_flyer(Position from, const Profile* cargo = nullptr);

private:
    void show(const Shot& shot);
    void hit_layers_beside(CellSet cells);
    [[nodiscard]] bool guard_holds(Position at, CellSet matches) const;
    void land_flyer();

    const Level& level_;
    Table& table_;
    const TargetCounts& targets_left_;
    Wave* wave_;
    CellSet matched_;
    CellSet layered_;
    /// It may hold blocks that are proof against specials, and only a part of a large one.
    CellSet hit_;
    /// The cells that are hit from beside them.
    CellSet shaken_;
    CellSet fired_;
    std::uint8_t colors_taken_ = 0;
    int flyers_sent_ = 0;
    int flyers_landed_ = 0;
    /// Only for the shots.
    std::vector<Position> take_offs_;
    const Profile* cargo_ = nullptr;
};

/// Whether swapping the blocks in these two cells is a combination.
[[nodiscard]] bool is_combination(const Board& board, Swap swap);

/// Makes the first hits of a combination, on a board where the swap has been made.
void combine(const Level& level, const Board& board, Swap swap, Firing& firing);

}  // namespace match3
