#pragma once

#include "match3/rules/instructions.hpp"

namespace match3::reference {

/// While it lives, the rules run as on the oldest processors. All other tests use the best that this one has.
class OnBaseline {
public:
    OnBaseline() { use_instructions(Instructions::baseline); }
    ~OnBaseline() { use_instructions(best_instructions()); }
    OnBaseline(const OnBaseline&) = delete;
    OnBaseline& operator=(const OnBaseline&) = delete;
};

}  // namespace match3::reference
