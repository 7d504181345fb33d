#pragma once

// Leaderboards, their ids and their windows of time.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/replay/record.hpp"

namespace match3::server {

inline constexpr std::int64_t day_ms = 86'400'000;

// Both are numbered as in the schema.
enum class LeaderboardKind : std::uint8_t { level = 1, daily, timed, rating, named };
enum class Tally : std::uint8_t { best_score = 1, total_score, wins, rating };

struct Leaderboard {
    /// The kind's name, ".", and the subject.
    std::string id;
    LeaderboardKind kind{};
    Tally tally = Tally::best_score;
    /// Games created from the one time until the other count. 0: no bound.
    std::int64_t starts_ms = 0;
    std::int64_t ends_ms = 0;
    std::string title;
    /// 0 until it has been stored, which for all but a named one is with its first entry.
    std::int64_t number = 0;
    /// A game in play at the end still counts, unless it is put off for this long.
    std::int64_t grace_ms = day_ms;
    /// The feed has told of its closing.
    bool final = false;
    /// Of a level's: the `play_version` that its scores are of. Empty if that is not known yet.
    std::string version;

    /// 0: never.
    [[nodiscard]] std::int64_t closes_ms() const { return ends_ms == 0 ? 0 : ends_ms + grace_ms; }
    [[nodiscard]] bool closed_at(std::int64_t utc_ms) const { return ends_ms != 0 && utc_ms >= closes_ms(); }
    /// Without a level's version.
    [[nodiscard]] std::string_view subject() const;
    [[nodiscard]] bool spans(std::int64_t utc_ms) const {
        return utc_ms >= starts_ms && (ends_ms == 0 || utc_ms < ends_ms);
    }
};

/// Entries are in the order of their places: the higher score first, then the earlier.
struct Place {
    std::int64_t score = 0;
    std::int64_t achieved_ms = 0;
    PlayerId player{};
};

struct LeaderboardEntry {
    Place place;
    /// The one that last changed the score.
    GameId game{};
    std::string name;
    std::string studio_id;
    /// One more than the number of higher scores that are listed.
    std::int64_t rank = 0;
    bool listed = true;
};

struct LeaderboardPage {
    std::vector<LeaderboardEntry> entries;
    bool more_before = false;
    bool more_after = false;
};

/// "2027-01-31".
[[nodiscard]] std::string day_name(std::int64_t utc_ms);

/// Stands for all of a level that bears on a score, and so not for the scores that its stars need.
[[nodiscard]] std::string play_version(LevelSpec spec);

/// "level.ID", which is stored for the first version of the level that anybody wins.
[[nodiscard]] Leaderboard level_leaderboard(std::string_view level_id);
/// "level.ID.VERSION", which is stored for each other.
[[nodiscard]] Leaderboard level_leaderboard(std::string_view level_id, std::string_view version);
[[nodiscard]] Leaderboard daily_leaderboard(std::int64_t utc_ms);
[[nodiscard]] Leaderboard weekly_leaderboard(std::int64_t utc_ms);
[[nodiscard]] Leaderboard all_time_leaderboard();
[[nodiscard]] Leaderboard rating_leaderboard(Mode mode);

/// All that the id alone says, or nothing if no leaderboard can have it.
[[nodiscard]] std::optional<Leaderboard> parse_leaderboard(std::string_view id);

}  // namespace match3::server
