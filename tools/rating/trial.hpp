#pragma once

// One game of a level, played by a bot.

#include <array>
#include <optional>
#include <string_view>

#include "match3/rules/game.hpp"

namespace match3::tools {

enum class Bot : std::uint8_t { random, greedy, planner };
inline constexpr std::array all_bots{Bot::random, Bot::greedy, Bot::planner};

[[nodiscard]] std::string_view name(Bot bot);

// An endless game has to stop somewhere. It then counts as won if its goal is met.
inline constexpr std::uint32_t max_trial_moves = 300;
// What a bot spends on each move under a time limit, after the one before has settled.
inline constexpr GameTime trial_think_time{1'500};

struct Trial {
    bool won = false;
    /// It was stopped at `max_trial_moves`.
    bool cut_short = false;
    std::uint32_t score = 0;
    /// The smallest move limit that would have let it meet the goal, if any up to `most_moves_tried` would.
    std::optional<std::uint32_t> moves_needed;
};

/// A game that runs out of moves is lost, but played on up to this limit, to learn how many it needed.
[[nodiscard]] std::uint32_t most_moves_tried(const Level& level);

/// Each `number` is another deal, the same for every bot. Bots use no boosters.
[[nodiscard]] Trial play_trial(const std::shared_ptr<const Level>& level, Bot bot, std::uint64_t number);

}  // namespace match3::tools
