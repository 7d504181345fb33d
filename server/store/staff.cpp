#include "server/store/staff.hpp"

#include <algorithm>

namespace match3::server::staff_accounts {
namespace {

// Each tab of the operations page has its own.
constexpr int max_sessions_per_member = 50;

#define MEMBER_COLUMNS "login, roles, password, password_given, issuer, issuer_subject, created_ms, last_sign_in_ms"
#define SELECT_MEMBERS "SELECT " MEMBER_COLUMNS " FROM staff "

StaffMember read_member(const Row& row) {
    return {.login = row.text("login"),
            .roles = Roles(row.as<std::uint32_t>("roles")),
            .password_hash = row.text("password"),
            .password_is_given = row.flag("password_given"),
            .issuer = row.text("issuer"),
            .subject = row.text("issuer_subject"),
            .created_ms = row.integer("created_ms"),
            .last_sign_in_ms = row.integer("last_sign_in_ms")};
}

}  // namespace

void lock_all(Database& db) {
    db.exclude_others();
}

std::optional<StaffMember> find(Database& db, std::string_view login) {
    return db.one(SELECT_MEMBERS "WHERE login = $1 /*lock FOR UPDATE*/", {login}, read_member);
}

std::optional<StaffMember> find_by_identity(Database& db, std::string_view issuer, std::string_view subject) {
    return db.one(SELECT_MEMBERS "WHERE issuer_subject = $1 AND issuer = $2", {subject, issuer}, read_member);
}

std::vector<StaffMember> all(Database& db) {
    return db.all(SELECT_MEMBERS "ORDER BY login", {}, read_member);
}

std::int64_t count(Database& db) {
    return db.number("SELECT count(*) FROM staff");
}

void put(Database& db, const StaffMember& member) {
    db.run("INSERT INTO staff (" MEMBER_COLUMNS
           ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (login) DO UPDATE SET "
           "roles = $2, password = $3, password_given = $4, issuer = $5, issuer_subject = $6",
           {member.login, member.roles.bits, or_null(member.password_hash), member.password_is_given,
            or_null(member.issuer), or_null(member.subject), member.created_ms, member.last_sign_in_ms});
}

void remove(Database& db, std::string_view login) {
    db.run("DELETE FROM staff WHERE login = $1", {login});
}

std::optional<StaffMember> find_by_session(Database& db, const Hash& token, std::int64_t utc_ms) {
    return db.one(SELECT_MEMBERS "WHERE login = (SELECT login FROM staff_sessions WHERE hash = $1 AND expires_ms > $2)",
                  {token, utc_ms}, read_member);
}

std::int64_t count_sessions(Database& db, std::string_view login, std::int64_t utc_ms) {
    return db.number("SELECT count(*) FROM staff_sessions WHERE login = $1 AND expires_ms > $2", {login, utc_ms});
}

void add_session(Database& db, std::string_view login, const Hash& token, std::int64_t utc_ms,
                 std::int64_t expires_ms) {
    db.run(
        "DELETE FROM staff_sessions WHERE login = $1 AND hash NOT IN "
        "(SELECT hash FROM staff_sessions WHERE login = $1 AND expires_ms > $2 ORDER BY expires_ms DESC LIMIT $3)",
        {login, utc_ms, max_sessions_per_member - 1});
    db.run("INSERT INTO staff_sessions (hash, login, expires_ms) VALUES ($1, $2, $3)", {token, login, expires_ms});
    db.run("UPDATE staff SET last_sign_in_ms = $2 WHERE login = $1", {login, utc_ms});
}

void end_session(Database& db, const Hash& token) {
    db.run("DELETE FROM staff_sessions WHERE hash = $1", {token});
}

void end_sessions(Database& db, std::string_view login, const Hash& except) {
    db.run("DELETE FROM staff_sessions WHERE login = $1 AND hash <> $2", {login, except});
}

void end_all_sessions(Database& db) {
    db.run("DELETE FROM staff_sessions", {});
}

std::int64_t pay_for_try(Database& db, std::int64_t bucket, std::int64_t utc_ms, std::int64_t cost_ms,
                         std::int64_t credit_ms) {
    const std::string key = "tries " + std::to_string(bucket);
    db.hold(key);
    // The update changes nothing, but locks the row against other nodes.
    const std::int64_t paid_until = db.number(
        "INSERT INTO password_tries (bucket, paid_until_ms) VALUES ($1, 0) "
        "ON CONFLICT (bucket) DO UPDATE SET paid_until_ms = password_tries.paid_until_ms RETURNING paid_until_ms",
        {bucket});
    const std::int64_t next = std::max(paid_until, utc_ms) + cost_ms;
    if (next > utc_ms + credit_ms) return next - utc_ms - credit_ms;
    db.run("UPDATE password_tries SET paid_until_ms = $2 WHERE bucket = $1", {bucket, next});
    return 0;
}

void forget_tries(Database& db, std::int64_t bucket) {
    db.run("DELETE FROM password_tries WHERE bucket = $1", {bucket});
}

int delete_old_tries(Database& db, std::int64_t utc_ms, int count) {
    return db.count_rows(
        "DELETE FROM password_tries WHERE bucket IN (SELECT bucket FROM password_tries "
        "WHERE paid_until_ms <= $1 LIMIT $2 /*lock FOR UPDATE SKIP LOCKED*/) RETURNING 1",
        {utc_ms, count});
}

}  // namespace match3::server::staff_accounts

namespace match3::server::admin_tokens {

bool has(Database& db, const Hash& token) {
    return db.any("SELECT 1 FROM admin_tokens WHERE hash = $1", {token});
}

void add(Database& db, const Hash& token) {
    db.run("INSERT INTO admin_tokens (hash) VALUES ($1) ON CONFLICT DO NOTHING", {token});
}

void clear(Database& db) {
    db.run("DELETE FROM admin_tokens", {});
}

}  // namespace match3::server::admin_tokens

namespace match3::server::api_keys {
namespace {

ApiKey read_name_and_scopes(const Row& row) {
    return {.name = row.text("name"), .scopes = Scopes(row.as<std::uint32_t>("scopes"))};
}

}  // namespace

std::optional<ApiKey> find_by_token(Database& db, const Hash& token) {
    return db.one("SELECT name, scopes FROM api_keys WHERE hash = $1", {token}, read_name_and_scopes);
}

std::vector<ApiKey> all(Database& db) {
    return db.all(
        "SELECT name, scopes, created_ms, created_by, (SELECT time_ms FROM changes WHERE actor = 'key:' || k.name "
        "ORDER BY number DESC LIMIT 1) AS last_change_ms FROM api_keys k ORDER BY name",
        {}, [](const Row& row) {
            ApiKey key = read_name_and_scopes(row);
            key.created_ms = row.integer("created_ms");
            key.created_by = row.text("created_by");
            // An earlier key may have had the name.
            if (row.integer("last_change_ms") >= key.created_ms) key.last_change_ms = row.integer("last_change_ms");
            return key;
        });
}

void add(Database& db, const ApiKey& key, const Hash& token) {
    db.run("INSERT INTO api_keys (name, hash, scopes, created_ms, created_by) VALUES ($1, $2, $3, $4, $5)",
           {key.name, token, key.scopes.bits, key.created_ms, key.created_by});
}

bool remove(Database& db, std::string_view name) {
    return db.any("DELETE FROM api_keys WHERE name = $1 RETURNING 1", {name});
}

}  // namespace match3::server::api_keys
