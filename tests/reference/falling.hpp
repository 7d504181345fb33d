#pragma once

#include <vector>

#include "tests/reference/draws.hpp"
#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// The last step of a wave, with the streams and lists that its new pieces come from.
class Falling {
public:
    Falling(const LevelSpec& level, const Seed& seed, Seen& seen);

    void fall(Field& field);

private:
    void drop(Field& field, int x);
    bool slide(Field& field, int slides_before);
    Cell new_piece(const Field& field, int x);

    Seen& seen_;
    std::vector<Draws> refills_;
    std::vector<std::vector<Cell>> still_listed_;
};

}  // namespace match3::reference
