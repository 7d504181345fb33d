#pragma once

#include "findings.hpp"

namespace match3 {

/// English, and then the other languages that the page or one of these files has.
[[nodiscard]] std::vector<std::string> available_languages(const GameFiles& files);

/// Checks the translations among `files` against the game's levels and chapters, and gives them to it.
void add_translations(const GameFiles& files, const GameOptions& options, GameFolder& game, Findings& findings);

}  // namespace match3
