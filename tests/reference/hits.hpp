#pragma once

#include <set>

#include "tests/reference/draws.hpp"
#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// The first two steps of one wave: which blocks are hit.
class Hits {
public:
    Hits(const Field& field, const TargetCounts& targets_left, Draws& flyers, Seen& seen)
        : field_(field), targets_left_(targets_left), flyers_(flyers), seen_(seen) {}

    /// A wave is started by one of these three. They give the cells hit, in reading order.
    Cells from_hammer(Position at);
    Cells from_matches();
    /// The blocks have already changed places.
    Cells from_combination(Swap swap);

private:
    void combine(Position first, Position second, Position center);
    void combine_with_bomb(Position bomb, const Profile& other);
    Cells finish();

    void hit(Position at);
    void hit_areas(const std::vector<Area>& areas, Position center);
    void hit_with_layers_beside(Position at);
    void clear_by_color(Color color);
    void fire(const Profile& special, Position center);
    void fire_bomb();
    void land_flyer();
    void aim(Cells& candidates);
    [[nodiscard]] bool serves(Position at, const Target& target) const;
    [[nodiscard]] bool can_fire(Position at) const;

    const Field& field_;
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
