#pragma once

// A simulated player's games, each played through the rules, written as a record, and examined from its bytes.

#include "match3/level_file/level_file.hpp"
#include "server/anticheat/finding.hpp"
#include "tools/evaluation/habits.hpp"

namespace match3::tools {

class Career {
public:
    /// With a `partner`, every game is a rated race or duel against them. `levels` must hold the built-in ones, and
    /// like the dice must outlive the career.
    Career(const std::vector<LevelFile>& levels, const Habits& habits, const std::optional<Habits>& partner,
           Dice& dice);

    /// Plays one more game.
    anticheat::Finding next_finding();

private:
    Mode next_mode();
    std::shared_ptr<const Level> level_for(Mode mode);

    std::vector<const LevelFile*> campaign_;
    std::shared_ptr<const Level> modern_;
    Habits habits_;
    std::optional<Habits> partner_;
    Dice& dice_;
    Mode favorite_;
    std::size_t next_level_ = 0;
};

}  // namespace match3::tools
