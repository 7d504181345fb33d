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

/// Why a game was lost.
enum class Loss : std::uint8_t {
    out_of_moves,
    out_of_time,
    stuck,
    counted_down,
    /// It ran out of moves or time, and no more of either could have won it.
    goal_out_of_reach,
    /// It was stopped at `max_trial_moves`.
    stopped,
};
inline constexpr std::array all_losses{Loss::out_of_moves, Loss::out_of_time,       Loss::stuck,
                                       Loss::counted_down, Loss::goal_out_of_reach, Loss::stopped};

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Loss loss);

struct Trial {
    bool won = false;
    /// Only if it was not won.
    Loss loss = Loss::out_of_moves;
    /// What was still missing of the goal when the level's own moves were used up, or the game ended.
    std::uint32_t score_left = 0;
    TargetCounts targets_left{};
    /// It was stopped at `max_trial_moves`.
    bool cut_short = false;
    std::uint32_t score = 0;
    /// The smallest move limit that would have let it meet the goal, if any up to `most_moves_tried` would.
    std::optional<std::uint32_t> moves_needed;
};

/// A game that runs out of moves is lost, but played on up to this limit, to learn how many it needed.
[[nodiscard]] std::uint32_t most_moves_tried(const Level& level);

struct TrialOptions {
    /// What the bot has beside the level's own boosters. Without this it uses none at all.
    std::optional<Boosters> boosters;
    /// It plays as `skilled_swap` does, whatever the bot.
    std::optional<int> skill;
    /// Without this, a lost game has no `moves_needed`.
    bool plays_on = true;
};

/// Each `number` is another deal, the same for every bot.
[[nodiscard]] Trial play_trial(const std::shared_ptr<const Level>& level, Bot bot, std::uint64_t number,
                               const TrialOptions& options = {});

}  // namespace match3::tools
