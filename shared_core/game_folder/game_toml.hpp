#pragma once

#include "findings.hpp"
#include "media.hpp"

namespace match3 {

/// What game.toml may name.
struct GameParts {
    const GameFiles& files;
    /// Those that are sound, by their paths.
    std::map<std::string, PictureFacts> pictures;
    /// The path of each level, by its id.
    std::map<std::string, std::string> levels;
};

/// Fills in all that game.toml says. The game has its themes already. Returns false if the file is missing or not TOML.
bool read_game_toml(const GameParts& parts, GameFolder& game, Findings& findings);

}  // namespace match3
