#pragma once

#include <array>
#include <span>

#include "match3/rules/table.hpp"

namespace match3 {

/// The hits of one wave, as they spread from special to special. The board is not changed.
class Firing {
public:
    Firing(const Level& level, Table& table, CellSet matched);

    /// Fires every special that is hit and has not fired, and sends every flyer, until nothing new is hit.
    void spread();

    [[nodiscard]] CellSet hit() const { return hit_; }

    // What a combination is built from.

    /// Hits the cell, whose block then does not fire on its own.
    void use_up(Position at);
    void hit_areas(Position center, std::span<const Area> areas);
    /// Does what a block of this profile does when it fires at `at`.
    void fire(const Profile& profile, Position at);
    /// Hits every block of the color, which no bomb will then choose.
    CellSet take_color(Color color);
    void clear_by_color(Color color);
    /// The flyer lands once nothing else is left to fire. `cargo`, if any, fires where it lands.
    void send_flyer(const Profile* cargo = nullptr);

private:
    void hit_layers_beside(CellSet cells);
    void fire_bomb();
    void land_flyer();

    const Level& level_;
    Table& table_;
    CellSet matched_;
    CellSet hit_;
    CellSet fired_;
    std::uint8_t colors_taken_ = 0;
    int flyers_in_air_ = 0;
    const Profile* cargo_ = nullptr;
};

/// Whether swapping the blocks in these two cells is a combination.
[[nodiscard]] bool is_combination(const Board& board, Swap swap);

/// Makes the first hits of a combination, on a board where the swap has been made.
void combine(const Level& level, const Board& board, Swap swap, Firing& firing);

}  // namespace match3
