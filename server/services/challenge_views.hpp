#pragma once

// What each player may know of a challenge.

#include "match3/game_folder/social.hpp"
#include "match3/v1/social.pb.h"
#include "server/store/challenges.hpp"

namespace match3::server {

/// A challenge and its tries, as they were read for one player.
struct SeenChallenge {
    StoredChallenge stored;
    std::vector<ChallengeTry> tries;
    /// One of that player and the sender has blocked the other.
    bool kept_apart = false;

    [[nodiscard]] bool is_senders(const PlayerId& player) const {
        return !stored.is_recorded() && stored.owner == player;
    }
    /// Null if they have had none.
    [[nodiscard]] const ChallengeTry* try_of(const PlayerId& player) const;
    [[nodiscard]] v1::ChallengeState state(int most_players, std::int64_t utc_ms) const;
};

struct ChallengeReader {
    PlayerId player{};
    /// Staff see what that player does, and also whatever a block or a ban keeps from them.
    Audience audience = Audience::player;
    int most_players = ChallengeRules().players;
    std::int64_t utc_ms = 0;
};

/// Nothing if it is not for the player to see.
[[nodiscard]] std::optional<SeenChallenge> see_challenge(Database& db, const StoredChallenge& stored,
                                                         const PlayerId& player, Audience audience = Audience::player);
/// Without its climb.
void write_challenge(const SeenChallenge& seen, const ChallengeReader& reader, v1::Challenge& out);
/// The latest `count` that the player has sent, been sent or played.
void write_challenges(Database& db, const ChallengeReader& reader, int count,
                      google::protobuf::RepeatedPtrField<v1::Challenge>& out);

/// Their friends, challenges and inbox.
[[nodiscard]] v1::SocialData social_data(Database& db, const ChallengeReader& reader);

}  // namespace match3::server
