#pragma once

#include "server/services/handlers/handler.hpp"

namespace match3::server {

/// Whether the account's games count for ratings and for the modes' leaderboards.
bool ranks(Database& db, const Account& account);
/// For each rated mode, also before the first game.
std::vector<std::pair<Mode, PlayerSkill>> all_ratings(Database& db, const PlayerId& player, std::int64_t utc_ms);

/// One that does not exist is given as deleted.
std::vector<Account> find_accounts(Database& db, const std::vector<PlayerId>& ids);
/// The token's account, which no other node can then change until the transaction ends.
std::optional<Account> lock_account(Database& db, const Hash& token, std::int64_t utc_ms);
/// The same for a transfer code.
std::optional<Account> lock_account_by_code(Database& db, const Hash& code, std::int64_t utc_ms);

void rename_account(Database& db, const PlayerId& player, std::string_view name);
/// Returns whose token it was.
std::optional<PlayerId> sign_out(Database& db, const Hash& token);
/// Ends one token of a locked player's, whose device is told that another did it.
void sign_out_elsewhere(Database& db, const PlayerId& player, const Hash& token, std::int64_t utc_ms);
/// To the device with this new token. All other tokens end.
void move_account(Database& db, const PlayerId& player, const Hash& token, std::string_view device,
                  std::int64_t utc_ms);

// These two take an account that is locked, and keep it up to date. They may leave it a backlog.

/// Lists the guest's entries if its trial ends with these games.
void shorten_trial(Database& db, Account& guest, std::int64_t games);
/// For an account that the operator's backend knows: it is listed, and kept for ever.
void vouch_for(Database& db, Account& account);

PlayerData export_account(Database& db, const Account& account, std::int64_t utc_ms);
/// Leaves only the id, in the games that were played, and tells the feed. It may leave a backlog.
void delete_account(Database& db, const PlayerId& player, std::int64_t utc_ms);

}  // namespace match3::server
