#pragma once

// The feed of events that a studio's backend reads.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/domain/records.hpp"

namespace match3::server {

/// Stored by number.
enum class EventKind : std::uint8_t {
    game_finished = 1,
    game_voided,
    game_set_aside,
    continue_offered,
    ban_changed,
    restored,
    player_deleted,
    staff_action,
    /// Its value is the signal.
    player_flagged,
    continue_requested,
    /// Its value is the leaderboard's number.
    leaderboard_final
};

struct Event {
    EventKind kind{};
    std::int64_t utc_ms = 0;
    /// 0: none.
    GameNumber game = 0;
    /// The continue's number, 1 for a ban and 0 for its lifting, the time of the backup, or the action's number.
    std::int64_t value = 0;
    std::optional<PlayerId> player;
    /// Of a deleted player, whose row no longer has it.
    std::string studio_id;
};

/// A timeline is the feed from its start or from a restore until the next restore. A restore uses positions again that
/// readers may have passed, so a position means something only with its timeline.
using TimelineId = Bytes<6>;

struct FeedPlace {
    TimelineId timeline{};
    std::int64_t position = 0;
};

/// How far a reader has come in each of the latest timelines, newest first. Whichever backup is restored, the newest
/// timeline that it shares with the cursor tells where the two histories part.
using Cursor = std::vector<FeedPlace>;
inline constexpr std::size_t max_timelines_in_cursor = 8;

struct FeedPage {
    /// Each with the cursor that reads on after it.
    std::vector<std::pair<Event, Cursor>> events;
    Cursor next;
};

/// Why the feed cannot go on from a cursor without skipping events.
enum class CursorFault : std::uint8_t { too_old, foreign, ahead };

}  // namespace match3::server
