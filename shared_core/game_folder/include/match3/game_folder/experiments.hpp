#pragma once

// Tests that split the players between versions of a level, or of prices and rewards.

#include <span>

#include "match3/game_folder/economy.hpp"
#include "match3/game_folder/game_folder.hpp"

namespace match3 {

// Each costs a hash whenever a player's level or price is looked up.
inline constexpr std::size_t max_experiments = 50;
inline constexpr std::size_t max_arms = 10;
// Every combination of arms that set prices or rewards is worked out when the game is loaded.
inline constexpr std::size_t max_arm_combinations = 256;

struct Arm {
    std::string name;
    std::uint32_t share = 1;
    /// In an experiment on a level: the id of the level file that it plays.
    std::string level_file;
    /// The values, as TOML, that it gives keys such as "offers.hammers.price".
    std::map<std::string, std::string> sets;
    int line = 0;
};

struct Experiment {
    std::string name;
    /// The id of the campaign level whose versions it compares, or empty.
    std::string level;
    /// For how long its report follows each player.
    std::uint32_t days = 7;
    /// In the order of game.toml. The first is the control.
    std::vector<Arm> arms;
    int line = 0;

    [[nodiscard]] bool varies_economy() const;
    /// The place of the player's arm. It follows from their id, the experiment's name, and the arms' names and shares,
    /// and from nothing else, so every node agrees. Changing how would move players between arms.
    [[nodiscard]] std::size_t arm_of(std::string_view player_id) const;
};

struct Experiments {
    /// What findings call game.toml.
    std::string file;
    /// In the order of game.toml.
    std::vector<Experiment> all;
    /// For each combination of arms of those that vary the economy, the last one's arm changing fastest. Empty if none
    /// does.
    std::vector<Economy> economies;
};

[[nodiscard]] std::span<const Experiment> experiments_of(const GameFolder& game);

/// With the prices and rewards of the player's arms. Null only if the game's own is.
[[nodiscard]] const Economy* economy_for(const GameFolder& game, std::string_view player_id);

}  // namespace match3
