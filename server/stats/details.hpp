#pragma once

// What a finished game shows when it is played again from its replay.

#include <functional>

#include "server/domain/statistics.hpp"

namespace match3::server::stats {

/// A part of a level's goal.
struct GoalPart {
    /// "score", or what a target counts, as a level file names it.
    std::string what;
    std::uint32_t asked = 0;
    std::uint32_t left = 0;
};

/// The score first, if the goal has one, and then the targets.
[[nodiscard]] std::vector<GoalPart> goal_parts(const Level& level, const Standing& dealt, const Standing& now);
/// The mean of the parts' percentages, with all rounded up, so that only a goal that is met has 0.
[[nodiscard]] std::uint32_t percent_left(const std::vector<GoalPart>& parts);

[[nodiscard]] GameOutcome outcome_for(bool won, std::optional<EndReason> reason);

/// Of one seat.
struct Details {
    std::uint32_t moves = 0;
    /// Only with a move limit.
    std::optional<std::uint32_t> moves_left;
    /// As a percentage.
    std::uint32_t goal_left = 0;
    Boosters boosters;
    std::uint32_t continues = 0;
    /// Its first help came when its moves had run out.
    bool rescued = false;
    /// Of these, only `left` is stored.
    std::vector<GoalPart> parts;
    /// What counts for a target that is not met.
    CellSet goal_cells;
    CellSet obstacle_cells;

    [[nodiscard]] bool helped() const { return continues != 0 || !boosters.empty(); }

    [[nodiscard]] std::string encode() const;
    [[nodiscard]] static Details decode(std::string_view bytes);
};

/// Is told of each input, with the game as that has left it, and what is then left of the seat's goal.
using InputWatcher = std::function<void(const Input&, const Outcome&, const Game&, const std::vector<GoalPart>&)>;

/// For each seat. The error says why the record cannot be played again.
[[nodiscard]] Result<std::vector<Details>, std::string> details_of(const Record& record,
                                                                   const std::shared_ptr<const Level>& level,
                                                                   const InputWatcher& watch = {});

/// The record in a replay file, whose signature is not checked. It points into the file.
[[nodiscard]] Result<Record, std::string> record_of_replay(std::string_view file);

/// Levels with their versions. Many games share one, and reading it takes longer than playing a game again.
class LevelCache {
public:
    struct Entry {
        /// Null if its bytes cannot be read.
        std::shared_ptr<const Level> level;
        std::string version;
    };

    /// `bytes` is called unless the level is here.
    Entry get(const Hash& hash, const std::function<std::string()>& bytes);

private:
    std::map<Hash, Entry> entries_;
};

}  // namespace match3::server::stats
