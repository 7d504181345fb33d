#pragma once

#include <set>

#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// A generator that worked in a wave.
struct Work {
    const Profile* generator;
    Cells cells;
};

/// What the step Clear did.
struct Cleared {
    Cells cells;
    /// The profile of each block cleared.
    std::vector<const Profile*> blocks;
    /// The kinds of floor that lost a layer.
    std::set<int> worn;
    /// Those that have pieces to put on the board, in the order of their turns.
    std::vector<Work> generators;
};

/// The third step of a wave. It lowers the targets by what it counts, but leaves the *all* targets to the wave's end.
Cleared clear(Field& field, const Cells& hit, const std::vector<Group>& groups, TargetCounts& targets_left, Seen& seen);

}  // namespace match3::reference
