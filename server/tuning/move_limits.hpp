#pragma once

// What a level's stored games suggest of its win rate at other move limits.
//
// A game is played again to find the smallest limit under which its moves would have won. That answers for every limit
// up to the level's own. From a game that ran out of moves, a bot plays on, with the skill at which it does as well as
// the players did in their last few moves. Moves from continues and bought boosters count as part of a larger limit.

#include "match3/replay/record.hpp"

namespace match3::server::tuning {

// Further on, the estimate would say more about the bot than about the players.
inline constexpr std::uint32_t max_added_moves = 20;

struct RateEstimate {
    double value = 0;
    /// Wilson's 95% interval.
    double low = 0;
    double high = 0;
};

/// The work comes in slices, so that it can share a thread. The same games always give the same figures.
class MoveLimitStudy {
public:
    /// The level has a move limit, and `replays` are files of games on it. Without `plays_on`, no bot plays.
    MoveLimitStudy(std::shared_ptr<const Level> level, std::vector<std::string> replays, bool plays_on);

    /// Does a few milliseconds of it. Returns false once nothing is left.
    bool work();

    /// Those that could be read.
    [[nodiscard]] std::size_t games() const { return games_; }
    [[nodiscard]] std::size_t played_on() const { return played_on_; }
    /// As `skilled_swap` takes it.
    [[nodiscard]] int bot_skill() const { return skill_; }
    /// It needs a game, and above the level's own limit, `plays_on`.
    [[nodiscard]] RateEstimate win_rate_with(std::uint32_t moves) const;

private:
    /// Where a game stood when it had used so many moves of its limit.
    struct Point {
        Sight sight;
        std::int64_t spent = 0;
        GameId game{};
    };
    /// A few moves before the limit, and how far from the goal the player then ended.
    struct Finish {
        Point start;
        double goal_left = 0;
    };
    struct BotsGame {
        /// The smallest limit under which it would have won.
        std::optional<std::int64_t> needed;
        double goal_left = 0;
    };

    void read_game(std::string_view replay);
    void try_skill();
    [[nodiscard]] BotsGame play_from(const Point& point, std::int64_t limit) const;
    [[nodiscard]] double goal_left(const Standing& standing) const;

    std::shared_ptr<const Level> level_;
    std::int64_t limit_;
    bool plays_on_;
    /// The latest is last.
    std::vector<std::string> unread_;
    std::size_t games_ = 0;
    TargetCounts targets_asked_{};
    /// The smallest limit for each game that its player won.
    std::vector<std::int64_t> players_needed_;

    std::vector<Finish> finishes_;
    int skill_;
    /// By how much the skill changes next; 0 once it is found.
    int skill_step_;
    std::size_t finishes_tried_ = 0;
    /// Of the bot over the players, in those.
    double lead_ = 0;

    /// The latest of the `ran_out_` games that were lost for lack of moves.
    std::vector<Point> losses_;
    std::size_t ran_out_ = 0;
    std::size_t played_on_ = 0;
    std::vector<std::int64_t> bot_needed_;
};

}  // namespace match3::server::tuning
