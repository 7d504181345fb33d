#pragma once

// Staff's accounts with their sessions, the nodes' admin tokens, and API keys.

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"
#include "server/domain/staff.hpp"

namespace match3::server::staff_accounts {

/// Keeps every other change of accounts and keys waiting until the transaction ends. They are rare.
void lock_all(Database& db);

/// In a transaction that writes, it locks the member.
std::optional<StaffMember> find(Database& db, std::string_view login);
std::optional<StaffMember> find_by_identity(Database& db, std::string_view issuer, std::string_view subject);
/// By login.
std::vector<StaffMember> all(Database& db);
std::int64_t count(Database& db);
void put(Database& db, const StaffMember& member);
/// With their sessions.
void remove(Database& db, std::string_view login);

std::optional<StaffMember> find_by_session(Database& db, const Hash& token, std::int64_t utc_ms);
std::int64_t count_sessions(Database& db, std::string_view login, std::int64_t utc_ms);
/// The member's oldest ones go, if they have very many.
void add_session(Database& db, std::string_view login, const Hash& token, std::int64_t utc_ms, std::int64_t expires_ms);
void end_session(Database& db, const Hash& token);
void end_sessions(Database& db, std::string_view login, const Hash& except = {});
void end_all_sessions(Database& db);

/// Moves the bucket's time on by `cost_ms`, from now if it has passed, unless that would put it more than `credit_ms`
/// ahead. Returns 0 if it did, and otherwise how long it is until it would.
std::int64_t pay_for_try(Database& db, std::int64_t bucket, std::int64_t utc_ms, std::int64_t cost_ms,
                         std::int64_t credit_ms);
void forget_tries(Database& db, std::int64_t bucket);
/// Those that no longer count. Returns how many.
int delete_old_tries(Database& db, std::int64_t utc_ms, int count);

}  // namespace match3::server::staff_accounts

namespace match3::server::admin_tokens {

bool has(Database& db, const Hash& token);
void add(Database& db, const Hash& token);
void clear(Database& db);

}  // namespace match3::server::admin_tokens

namespace match3::server::api_keys {

/// With only its name and scopes.
std::optional<ApiKey> find_by_token(Database& db, const Hash& token);
/// By name.
std::vector<ApiKey> all(Database& db);
void add(Database& db, const ApiKey& key, const Hash& token);
/// Returns whether there was one.
bool remove(Database& db, std::string_view name);

}  // namespace match3::server::api_keys
