#pragma once

// What one player can do about another: ask, accept, part, give and invite.

#include "match3/game_folder/social.hpp"
#include "match3/v1/social.pb.h"
#include "server/services/catalog.hpp"
#include "server/store/friends.hpp"

namespace match3::server {

/// Of those that a player has made, and again of those that they have been sent.
inline constexpr int max_friend_requests = 50;

/// Two players, both locked, and neither banned nor deleted.
struct PlayerPair {
    Account player;
    Account other;
    std::int64_t utc_ms = 0;
};

/// With the requests that still wait for an answer.
[[nodiscard]] std::vector<Friendship> friends_of(Database& db, const PlayerId& player, std::int64_t utc_ms);
/// Nothing unless they are friends.
[[nodiscard]] std::optional<Friendship> find_friend(Database& db, const PlayerPair& pair);
void write_friend(const Friendship& friendship, v1::Friend& out);

// Asked again, each of these changes nothing more.

/// The player has the other's code.
Result<Friendship, v1::Error> ask_friend(Database& db, const PlayerPair& pair, const FriendRules& rules);
Result<Friendship, v1::Error> accept_friend(Database& db, const PlayerPair& pair, const FriendRules& rules);
/// Ends whatever is between them. Only the player need be locked.
void part_friends(Database& db, const PlayerId& player, const PlayerId& other);
std::optional<v1::Error> send_gift(Database& db, const PlayerPair& pair, const Catalog& catalog,
                                   const FriendRules& rules);
std::optional<v1::Error> invite_friend(Database& db, const PlayerPair& pair, const v1::RoomInvitation& room,
                                       std::int64_t life_ms);

[[nodiscard]] v1::Error bad_friend_code();

}  // namespace match3::server
