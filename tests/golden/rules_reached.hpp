#pragma once

#include <vector>

#include "tests/reference/plain_game.hpp"

namespace match3::golden {

/// Counts the rules that a game brings into play, by playing it in the reference.
inline void count_rules(const LevelSpec& level, const Seed& seed, const Terms& terms, const std::vector<Input>& inputs,
                        reference::Seen& seen) {
    reference::PlainGame game(level, seed, terms, seen);
    for (const Input& input : inputs) (void)game.play(input);
}

}  // namespace match3::golden
