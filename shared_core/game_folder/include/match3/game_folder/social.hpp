#pragma once

// What game.toml says of friends and challenges.

#include <optional>

#include "match3/game_folder/game_folder.hpp"
#include "match3/model/items.hpp"

namespace match3 {

struct FriendRules {
    /// For each player.
    int most = 100;
    /// What a player may send each friend once a day. It costs them nothing. Empty: there are no gifts.
    Items gift;
    /// How many a player may receive.
    int gifts_per_day = 5;
};

struct ChallengeRules {
    /// How long it can be played.
    int days = 3;
    /// How many may play one.
    int players = 50;
    /// Whether a player who finds nobody in the queue is offered a stranger's game.
    bool recorded = true;
};

struct SocialRules {
    std::optional<FriendRules> friends;
    std::optional<ChallengeRules> challenges;
};

// Each is null if the game has no such table.
[[nodiscard]] const FriendRules* friend_rules(const GameFolder& game);
[[nodiscard]] const ChallengeRules* challenge_rules(const GameFolder& game);

}  // namespace match3
