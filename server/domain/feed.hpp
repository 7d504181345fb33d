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
    leaderboard_final,
    game_started = 70,
    /// Its value is the number of the ledger's entry.
    wallet_changed = 40,
    /// Its value is the kind of report.
    player_reported = 16,
    /// Its value is the booster plus `boosters_granted_step` times the count.
    boosters_granted = 19,
    /// Its value is the challenge's number.
    challenge_sent = 60,
    /// The same.
    challenge_played,
    /// Its value is the schema's FriendNewsKind.
    friend_news,
    /// Its value is the competition's number.
    competition_ended = 50,
    /// The same.
    prize_changed = 51,
    /// Of identities, or of the studio id.
    links_changed = 20
};

inline constexpr std::int64_t boosters_granted_step = 256;

struct Event {
    EventKind kind{};
    std::int64_t utc_ms = 0;
    /// 0: none.
    GameNumber game = 0;
    /// The continue's number, 1 for a ban and 0 for its lifting, the time gone back to, or the action's number.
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

/// The 48 bits as a number.
constexpr std::int64_t number_in(const TimelineId& bytes) {
    std::int64_t number = 0;
    for (const std::uint8_t byte : bytes) number = number << 8 | byte;
    return number;
}

/// When the span began, followed by random bits.
using SpanId = std::int64_t;
inline constexpr int random_bits_in_span_id = 20;

constexpr SpanId span_id(std::int64_t utc_ms, const TimelineId& random) {
    return utc_ms << random_bits_in_span_id | number_in(random) % (1 << random_bits_in_span_id);
}
constexpr std::int64_t began_ms(SpanId id) {
    return id >> random_bits_in_span_id;
}

/// The feed from the beginning of one epoch, on any node, until that of the next. History can also go back without
/// anybody noticing, but then nothing is written until an epoch begins. So two histories that share a span agree on it
/// as far as both have it.
struct Span {
    /// Its first position.
    std::int64_t start = 0;
    SpanId id = 0;

    friend bool operator==(const Span&, const Span&) = default;
};

/// Whichever backup is restored, the newest timeline and span that it shares with the cursor tell where the two
/// histories part.
struct Cursor {
    /// How far the reader has come in each of the latest timelines, newest first.
    std::vector<FeedPlace> places;
    /// The latest that it has read from, newest first. A cursor of release 0.1 has none.
    std::vector<Span> spans;
};
inline constexpr std::size_t max_timelines_in_cursor = 8;
inline constexpr std::size_t max_spans_in_cursor = 3;

struct FeedPage {
    /// Each with the cursor that reads on after it.
    std::vector<std::pair<Event, Cursor>> events;
    Cursor next;
};

/// Why the feed cannot go on from a cursor without skipping events.
enum class CursorFault : std::uint8_t {
    too_old,
    foreign,
    /// Its history has been lost, and nobody can tell from where on.
    lost,
    /// Its history has been lost, and no restore has followed yet.
    proves_loss
};

}  // namespace match3::server
