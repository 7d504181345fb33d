#pragma once

// What the statistics keep of games and players. server/stats does the counting.

#include "server/domain/records.hpp"

namespace match3::server {

/// In UTC, from 1970.
using DayNumber = std::int64_t;

/// Stored by number, which is the schema's.
enum class GameOutcome : std::uint8_t {
    won = 1,
    /// It was played to its end.
    lost,
    /// It was resigned or abandoned, or has not finished.
    left
};

/// A level's id and its `play_version`. An empty version stands for all of them together.
struct LevelVersion {
    std::string level;
    std::string version;

    friend auto operator<=>(const LevelVersion&, const LevelVersion&) = default;
};

/// One seat of one game, from the game's start on.
struct CountedGame {
    PlayerId player{};
    GameNumber game = 0;
    /// Of its start.
    DayNumber day = 0;
    /// False while the game is void or the account is a test.
    bool counts = false;
    bool is_void = false;
    /// Empty outside the campaign. Then the rest means nothing.
    LevelVersion on;
    GameOutcome outcome = GameOutcome::left;
    /// By any booster or continue.
    bool helped = false;
    /// Its `stats::Details`, once it has finished.
    std::string details;

    friend bool operator==(const CountedGame&, const CountedGame&) = default;
};

/// The sums of one player's games on a `LevelVersion`.
struct Tries {
    std::int64_t games = 0;
    std::int64_t wins = 0;
    /// None that counts has a lower number.
    GameNumber first_game = 0;
    /// 0: none.
    GameNumber first_win = 0;
    /// The games up to and including that one.
    std::int64_t to_first_win = 0;

    friend bool operator==(const Tries&, const Tries&) = default;
};

/// The level on which a player last started a game of the campaign.
struct LatestGame {
    /// 0: none.
    GameNumber game = 0;
    LevelVersion on;

    friend bool operator==(const LatestGame&, const LatestGame&) = default;
};

/// What one player gained and gave up of one item on one day.
struct CountedItem {
    PlayerId player{};
    DayNumber day = 0;
    std::string item;
    /// False while the account is a test.
    bool counts = false;
    std::int64_t earned = 0;
    std::int64_t spent = 0;
};

/// How the statistics treat an account. All but the last are numbered as the schema's AccountKind.
enum class AccountKind : std::uint8_t {
    player = 1,
    bot,
    test,
    deleted,
    /// Retention has removed it as an unused guest. Its games stay in the sums.
    removed
};

/// Stored by number. The three of coming back are kept under the day on which the players were new.
enum class DailyFigure : std::uint8_t {
    players = 1,
    new_players,
    games,
    back_next_day,
    back_after_week,
    back_after_month,
    earned,
    spent
};

/// One total of one day. `item` is empty unless the figure is of one.
struct DailyKey {
    DayNumber day = 0;
    DailyFigure figure{};
    std::string item{};

    friend auto operator<=>(const DailyKey&, const DailyKey&) = default;
};

/// For each figure of coming back, the days after a player's first.
inline constexpr std::pair<DailyFigure, int> days_until_back[] = {
    {DailyFigure::back_next_day, 1}, {DailyFigure::back_after_week, 7}, {DailyFigure::back_after_month, 30}};

/// A player who has started no game today or in this many days before has not come back.
inline constexpr int days_until_gone = 7;

}  // namespace match3::server
