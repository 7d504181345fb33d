#pragma once

// An arm sets prices and rewards by repeating keys of game.toml. Its economy is what the file says with those replaced.

#include "match3/game_folder/experiments.hpp"
#include "section.hpp"

namespace match3 {

/// A table of game.toml that an arm may repeat.
struct EconomyTable {
    std::string_view name;
    /// It holds a table for each name, as [offers.hammers] is.
    bool has_named_tables = false;
};
inline constexpr EconomyTable economy_tables[] = {
    {"items", true}, {"campaign"}, {"continues"}, {"rewards"}, {"offers", true}};

/// As `Experiments::economies` has them. game.toml must have shown no mistake so far.
[[nodiscard]] std::vector<Economy> read_arm_economies(std::span<const Experiment> experiments, const Economy& usual,
                                                      const GameFiles& files, Findings& findings);

}  // namespace match3
