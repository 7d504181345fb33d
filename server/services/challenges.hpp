#pragma once

// Making a challenge, sending it, and playing it.

#include "match3/game_folder/social.hpp"
#include "server/services/friends.hpp"
#include "server/services/game_factory.hpp"
#include "server/store/challenges.hpp"

namespace match3::server {

/// How long a challenge's results can be seen after it has expired.
inline constexpr std::int64_t keep_challenges_ms = 30 * day_ms;
/// From one player to one friend, so that nobody can fill another's inbox.
inline constexpr int max_waiting_challenges = 10;

// These two only read, and give a challenge that has yet to be stored.

/// Or the stored one, if the game has been made a challenge before.
[[nodiscard]] Result<StoredChallenge, v1::Error> draft_challenge(Database& db, const PlayerId& sender,
                                                                 const GameId& game);
/// From a game on the level by somebody of a like rating in the mode. `chance` chooses among those.
[[nodiscard]] Result<StoredChallenge, v1::Error> draft_recording(Database& db, const PlayerId& player, Mode mode,
                                                                 const Hash& level_hash, std::uint64_t chance,
                                                                 std::int64_t utc_ms);

/// What the node decides of a new challenge.
struct ChallengeTerms {
    ChallengeId id{};
    ChallengeRules rules;
    std::int64_t utc_ms = 0;
};

// The player is locked. Each gives the challenge as it is stored.

/// `pair` has a friend who is to be told, if there is one.
Result<StoredChallenge, v1::Error> send_challenge(Database& db, const Account& sender, const PlayerPair* pair,
                                                  StoredChallenge draft, const ChallengeTerms& terms);
StoredChallenge offer_recording(Database& db, const Account& player, StoredChallenge draft,
                                const ChallengeTerms& terms);

/// Makes the player's one game against a challenge, with a seed of its own like any game.
Creation start_challenge_try(Database& db, const GameFactory& factory, const GameRequest::Entrant& entrant,
                             const ChallengeTerms& terms);
/// For a game that has ended.
void end_challenge_try(Database& db, const GameListing& game, std::int64_t utc_ms);
void void_in_challenges(Database& db, const GameListing& game, bool voided);

[[nodiscard]] v1::Error challenges_switched_off();

}  // namespace match3::server
