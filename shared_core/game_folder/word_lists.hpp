#pragma once

#include "findings.hpp"

namespace match3 {

/// Gives the game its filter of names. It must have its name and its translations.
void add_word_lists(const GameFiles& files, GameFolder& game, Findings& findings);

}  // namespace match3
