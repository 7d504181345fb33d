#pragma once

// What must hold of any diff, whatever the details of the rules. These throw what does not.

#include <stdexcept>

#include "tests/reference/paths.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

inline void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

/// Every block is accounted for in each step, every slide and shot could have happened, every hit has its cause, and
/// what is collected adds up to the targets' fall.
void check_story(Field field, const std::vector<PlainChute>& chutes, const Input& input, const Diff& diff,
                 const Standing& before, const Standing& after, Seen& seen);

}  // namespace match3::reference
