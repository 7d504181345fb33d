#pragma once

// How a level's games were lost, in the words that all reports use.

#include <string>
#include <vector>

#include "tools/rating/rating.hpp"

namespace match3::tools {

/// A part of a level's goal, with how often one bot fell short of it.
struct GoalPart {
    /// "score", or what the target counts, as a level file names it.
    std::string what;
    /// 0 for all of it.
    std::uint32_t asked = 0;
    Shortfall shortfall;
};

/// The score first, if the goal has one, and then the targets in their order.
[[nodiscard]] std::vector<GoalPart> goal_parts(const Level& level, const Results& results);

/// Such as "out of moves".
[[nodiscard]] std::string in_words(Loss loss);

/// A title, and then a text for each bot.
using TableRow = std::vector<std::string>;

/// For each way in which some game was lost, its share of each bot's games.
[[nodiscard]] std::vector<TableRow> loss_rows(const Rating& rating);

/// For each part of the goal, the share of each bot's games that fell short of it, and by how much on average. Empty
/// if no game did.
[[nodiscard]] std::vector<TableRow> shortfall_rows(const Rating& rating);

/// The losses that more moves or time would not mend, such as "22% stuck", each for the bot with the most. Empty if
/// there are none to speak of.
[[nodiscard]] std::string dead_ends(const Rating& rating);

}  // namespace match3::tools
