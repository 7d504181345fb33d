#pragma once

#include <set>

#include "tests/reference/draws.hpp"
#include "tests/reference/paths.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// The first two steps of one wave: which blocks are hit.
class Hits {
public:
    Hits(const Field& field, const std::vector<PlainChute>& chutes, const TargetCounts& targets_left, Draws& flyers,
         Seen& seen)
        : field_(field), chutes_(chutes), targets_left_(targets_left), flyers_(flyers), seen_(seen) {}

    /// A wave is started by one of these three. They give the cells hit, in reading order.
    /// A booster's cells, or that of a tap.
    Cells from_cells(const Cells& cells);
    /// `fired` are the tap specials that were swapped.
    Cells from_matches(const Cells& fired = {});
    /// The blocks have already changed places.
    Cells from_combination(Swap swap);

private:
    void combine(Position first, Position second, Position center);
    void combine_with_bomb(Position bomb, const Profile& other, Color color);
    Cells finish();

    void hit(Position at);
    void hit_block(Position at);
    void hit_areas(const std::vector<Area>& areas, Position center);
    void hit_with_layers_beside(Position at);
    void clear_by_color(Color color);
    void fire(const Profile& special, Position center);
    [[nodiscard]] bool is_shaken(Position at, Color by) const;
    [[nodiscard]] Color bombs_color() const;
    void fire_bomb();
    void land_flyer();
    void aim(Cells& candidates);
    [[nodiscard]] bool serves(Position at, const Target& target) const;
    [[nodiscard]] bool can_fire(Position at) const;

    const Field& field_;
    const std::vector<PlainChute>& chutes_;
    TargetCounts targets_left_;
    Draws& flyers_;
    Seen& seen_;
    Cells matched_;
    Cells hit_;
    Cells fired_;
    std::set<Color> taken_;
    int in_the_air_ = 0;
    const Profile* carried_ = nullptr;
};

}  // namespace match3::reference
