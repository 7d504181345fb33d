#pragma once

#include <set>

#include "tests/reference/draws.hpp"
#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// The first two steps of one wave: which blocks are hit.
class Hits {
public:
    Hits(const Field& field, Draws& flyers, Seen& seen) : field_(field), flyers_(flyers), seen_(seen) {}

    /// A wave is started by one of these two. They give the blocks hit, in reading order.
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

    const Field& field_;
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
