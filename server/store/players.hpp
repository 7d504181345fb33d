#pragma once

// Accounts.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::players {

/// Does nothing if the id is taken, as the bot's is when two games need it at once.
void add(Database& db, const Account& account);
/// In a transaction that writes, no other node can then change what the player has until that ends.
std::optional<Account> find(Database& db, const PlayerId& id);
/// As `find`, but it only keeps the account from being deleted, so the order of locks does not apply.
std::optional<Account> find_to_refer_to(Database& db, const PlayerId& id);
std::optional<Account> find_by_studio_id(Database& db, std::string_view studio_id);
std::optional<Account> find_by_token(Database& db, const Hash& token_hash, std::int64_t utc_ms);
// These two give at most `count`. The case of the letters from A to Z does not matter.
std::vector<PlayerId> with_ids_between(Database& db, const PlayerId& first, const PlayerId& last, int count);
std::vector<PlayerId> named(Database& db, std::string name, int count);
/// By a part of the searchable name. Those that begin with it come first.
std::vector<PlayerId> with_name_part(Database& db, const std::string& part, int count);
/// At most `count` who have a name but no searchable one. They are then locked.
std::vector<Account> unsearchable(Database& db, int count);

/// As `find` does, but with no wait for an answer. Locks are taken in one order, or two nodes could each wait for the
/// other: a game's first, then its players' in the order of their ids, and only then those of what a player has.
void lock(Database& db, std::vector<PlayerId> ids);
/// Waits for no other transaction, so it needs no order, and is for those who lock many. Returns how many of the
/// players, from the first on, it has locked.
std::size_t lock_while_free(Database& db, const std::vector<PlayerId>& ids);
/// Also keeps others from adding a row that refers to the player.
void lock_wholly(Database& db, const PlayerId& id);

void set_name(Database& db, const PlayerId& id, std::string_view name, std::string_view searchable);
/// Empty: none.
void set_studio_id(Database& db, const PlayerId& id, std::string_view studio_id);
/// Returns false if that changes nothing.
bool set_banned(Database& db, const PlayerId& id, bool banned);
void set_ban_terms(Database& db, const PlayerId& id, const BanTerms& terms);
void set_hidden(Database& db, const PlayerId& id, bool hidden);
void set_test(Database& db, const PlayerId& id, bool test);
/// How many games are left of a guest's trial.
void set_trial(Database& db, const PlayerId& id, std::int64_t games);
/// Leaves only the id.
void mark_deleted(Database& db, const PlayerId& id);
/// Nothing may refer to the player any more.
void remove(Database& db, const PlayerId& id);

struct BanEnd {
    PlayerId player{};
    std::int64_t utc_ms = 0;
};
/// The earliest, which may have passed.
std::optional<BanEnd> next_ban_end(Database& db);

/// Whether guests' games count for ratings and for the modes' leaderboards. It holds for all nodes.
bool guests_rank(Database& db);
void set_guests_rank(Database& db, bool rank);

// A guest with nothing to lose has the time of its last visit.

enum class Belongings : std::uint8_t { none, only_games, lasting };

void note_visit(Database& db, const PlayerId& id, std::int64_t utc_ms);
void keep_for_ever(Database& db, const PlayerId& id);
/// At most `count`, which are then locked.
std::vector<PlayerId> unused_since(Database& db, std::int64_t before_ms, int count);
Belongings belongings_of(Database& db, const PlayerId& id);

}  // namespace match3::server::players
