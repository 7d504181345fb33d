#pragma once

// Friends, their codes and their gifts. A change of a pair needs the lock of one of the two, and its making needs both.

#include "server/db/database.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// As one of the two sees it. Numbered as in the schema.
enum class FriendState : std::uint8_t { asked = 1, asking, friends };

struct Friendship {
    PlayerId other{};
    std::string name;
    FriendState state{};
    std::int64_t since_ms = 0;
    /// When the player last sent the other a gift, in days from 1970.
    std::int64_t gift_day = 0;
};

/// How far a player is in the campaign.
struct Whereabouts {
    /// The one that they last won for the first time.
    std::string level;
    std::int64_t levels_won = 0;
    std::int64_t stars = 0;
};

namespace friends {

/// Newest first, without those who are banned, and without requests from before `asked_since_ms`.
std::vector<Friendship> of(Database& db, const PlayerId& player, std::int64_t asked_since_ms);
/// For both of them.
void put(Database& db, const PlayerId& player, const PlayerId& other, FriendState state, std::int64_t utc_ms);
/// Returns false if there was nothing between them.
bool remove(Database& db, const PlayerId& player, const PlayerId& other);
void delete_old_requests(Database& db, const PlayerId& player, std::int64_t before_ms);
/// With the code and the count of gifts.
void erase(Database& db, const PlayerId& player);

/// Empty if the player has none.
std::string code_of(Database& db, const PlayerId& player);
/// If it is another's, the player is left with none.
void set_code(Database& db, const PlayerId& player, std::string_view code);
std::optional<PlayerId> owner_of_code(Database& db, std::string_view code);

std::int64_t gifts_received(Database& db, const PlayerId& player, std::int64_t day);
void count_gift(Database& db, const PlayerId& receiver, std::int64_t day);
void note_gift_sent(Database& db, const PlayerId& sender, const PlayerId& receiver, std::int64_t day);

bool has_blocked(Database& db, const PlayerId& player, const PlayerId& other);
Whereabouts whereabouts(Database& db, const PlayerId& player);
/// The player's and their friends', best first and without ranks. Those whom staff keep off the lists are left out.
std::vector<LeaderboardEntry> entries_on(Database& db, const Leaderboard& board, const PlayerId& player);

}  // namespace friends
}  // namespace match3::server
