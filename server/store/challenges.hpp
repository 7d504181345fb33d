#pragma once

// Challenges, the tries at them, and the games that can stand for a recorded player.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

using ChallengeId = Bytes<16>;

struct StoredChallenge {
    std::int64_t number = 0;
    ChallengeId id{};
    /// Its sender, or whom a recorded one is for. Nobody, once they are deleted.
    std::optional<PlayerId> owner;
    std::string owner_name;
    bool owner_banned = false;
    /// The sender's. A recorded one has none, so that nothing leads to the stranger.
    std::optional<GameId> game;
    /// Of that stranger.
    std::int64_t rating = 0;
    std::string level;
    Hash level_hash{};
    std::uint32_t seconds = 0;
    std::uint32_t score = 0;
    /// The schema's Challenge, with only that field.
    std::string climb;
    std::int64_t created_ms = 0;
    std::int64_t expires_ms = 0;
    bool voided = false;

    [[nodiscard]] bool is_recorded() const { return !game; }
};

struct ChallengeTry {
    PlayerId player{};
    std::string name;
    /// They are banned or deleted, or one of them and the sender has blocked the other.
    bool kept_from_sender = false;
    GameId game{};
    std::uint32_t score = 0;
    /// 0 while it is in play.
    std::int64_t ended_ms = 0;
    bool voided = false;
};

struct Recording {
    GameNumber game = 0;
    double rating = 0;
};

namespace challenges {

/// Returns its number.
std::int64_t add(Database& db, const StoredChallenge& challenge);
std::optional<StoredChallenge> find(Database& db, const ChallengeId& id);
std::optional<StoredChallenge> find(Database& db, std::int64_t number);
std::optional<StoredChallenge> made_from(Database& db, const GameId& game);
/// The latest `count` that the player has sent, been sent or played.
std::vector<StoredChallenge> of(Database& db, const PlayerId& player, int count);
std::string level_bytes(Database& db, const StoredChallenge& challenge);
/// It comes after the lock of the player who asks.
void lock(Database& db, const ChallengeId& id);
void delete_untried_recordings(Database& db, const PlayerId& player);

bool was_sent_to(Database& db, std::int64_t challenge, const PlayerId& player);
void note_sent(Database& db, std::int64_t challenge, const PlayerId& player);
/// How many of the sender's the player has been sent, and has yet to play.
std::int64_t count_waiting(Database& db, const PlayerId& sender, const PlayerId& player, std::int64_t utc_ms);

/// Best first. One whose game was lost before its end is no try.
std::vector<ChallengeTry> tries(Database& db, const StoredChallenge& challenge);
/// In place of one that was lost.
void add_try(Database& db, const StoredChallenge& challenge, const PlayerId& player, const GameId& game);
/// Returns false unless that game is the player's try.
bool end_try(Database& db, std::int64_t challenge, const PlayerId& player, const GameId& game, std::uint32_t score,
             std::int64_t utc_ms);
/// Of the challenge that was made from the player's game, and of the try that it is.
void set_voided(Database& db, const PlayerId& player, const GameId& game, bool voided);

struct RecordingSearch {
    PlayerId asker{};
    /// Whose ratings are compared.
    Mode mode{};
    double rating = 0;
    double window = 0;
    Hash level_hash{};
    std::uint32_t min_moves = 0;
    /// How many of the latest timed games are looked at, and how many of them are given.
    int latest = 0;
    int count = 0;
};
/// The nearest in rating first. They are games that were played out, by others in good standing and with no block.
std::vector<Recording> recordings(Database& db, const RecordingSearch& search);

/// Deletes the player's tries, and leaves their challenges with no owner. Returns true if there may be more.
bool erase_some(Database& db, const PlayerId& player, int count);
/// At most `count` that expired before then. Returns how many.
int delete_old(Database& db, std::int64_t before_ms, int count);

}  // namespace challenges
}  // namespace match3::server
