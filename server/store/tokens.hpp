#pragma once

// What lets a device act for a player: tokens and transfer codes. Only their hashes are stored. Lock the
// player before any change to them.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"
#include "server/domain/ways_in.hpp"

namespace match3::server::tokens {

/// It never expires if `expires_ms` is 0.
void add(Database& db, const PlayerId& player, const Hash& hash, std::int64_t utc_ms, std::int64_t expires_ms,
         std::string_view device = {});
/// Even if it has expired.
std::optional<PlayerId> owner(Database& db, const Hash& hash);
bool never_expires(Database& db, const Hash& hash);
/// Those that have not expired, the one last used first.
std::vector<Device> devices(Database& db, const PlayerId& player, std::int64_t utc_ms);
/// It writes once a day at most, and needs no lock.
void note_use(Database& db, const Hash& hash, std::int64_t utc_ms);
/// Returns false if it was not there.
bool remove(Database& db, const Hash& hash);
/// Ends all of the player's tokens, and the transfer code.
void revoke_all(Database& db, const PlayerId& player);
/// At most `count`. Returns how many.
int delete_expired(Database& db, std::int64_t utc_ms, int count);

/// In place of the player's last.
void set_transfer_code(Database& db, const PlayerId& player, const Hash& hash, std::int64_t expires_ms);
void end_transfer_code(Database& db, const PlayerId& player);
std::optional<PlayerId> find_transfer_code(Database& db, const Hash& hash, std::int64_t utc_ms);

/// Remembers that another device ends the player's present tokens, or only this one.
void note_move(Database& db, const PlayerId& player, std::int64_t utc_ms, const std::optional<Hash>& only = {});
bool has_moved(Database& db, const Hash& hash);
void forget_moves(Database& db, const PlayerId& player);

}  // namespace match3::server::tokens
