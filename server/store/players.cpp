#include "server/store/players.hpp"

#include <algorithm>

#include "server/db/together.hpp"

namespace match3::server::players {
namespace {

#define SELECT_ACCOUNT                                                                       \
    "SELECT p.id, p.created_ms, p.banned, p.studio_id, p.name, p.bot, p.deleted, p.hidden, " \
    "p.trial_games, p.ban_cause, p.ban_message, p.ban_ends_ms, p.competes_until_ms, p.test " \
    "FROM players p "

Account read_account(const Row& row) {
    return {.id = row.as<PlayerId>("id"),
            .created_ms = row.integer("created_ms"),
            .banned = row.flag("banned"),
            .studio_id = row.text("studio_id"),
            .name = row.text("name"),
            .bot = row.flag("bot"),
            .deleted = row.flag("deleted"),
            .hidden = row.flag("hidden"),
            .trial_games = row.integer("trial_games"),
            .ban = {row.as<BanCause>("ban_cause"), row.text("ban_message"), row.integer("ban_ends_ms")},
            .competes_until_ms = row.integer("competes_until_ms"),
            .test = row.flag("test")};
}

}  // namespace

void add(Database& db, const Account& account) {
    const bool guest = account.studio_id.empty() && !account.bot;
    db.run(
        "INSERT INTO players (id, created_ms, studio_id, name, bot, trial_games, unused_since_ms) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO NOTHING",
        {account.id, account.created_ms, or_null(account.studio_id), or_null(account.name), account.bot,
         account.trial_games, or_null(guest ? account.created_ms : 0)});
}

std::optional<Account> find(Database& db, const PlayerId& id) {
    // The bot has nothing to guard, and is in games on every node.
    if (id == bot_id) return db.one(SELECT_ACCOUNT "WHERE p.id = $1", {id}, read_account);
    return db.one(SELECT_ACCOUNT "WHERE p.id = $1 /*lock FOR NO KEY UPDATE*/", {id}, read_account);
}

std::optional<Account> find_to_refer_to(Database& db, const PlayerId& id) {
    return db.one(SELECT_ACCOUNT "WHERE p.id = $1 /*lock FOR KEY SHARE*/", {id}, read_account);
}

std::optional<Account> find_by_studio_id(Database& db, std::string_view studio_id) {
    db.hold(studio_id);
    return db.one(SELECT_ACCOUNT "WHERE p.studio_id = $1", {studio_id}, read_account);
}

std::optional<Account> find_by_token(Database& db, const Hash& token_hash, std::int64_t utc_ms) {
    return db.one(SELECT_ACCOUNT
                  "JOIN tokens t ON t.player = p.id WHERE t.hash = $1 AND (t.expires_ms IS NULL OR t.expires_ms > $2)",
                  {token_hash, utc_ms}, read_account);
}

std::vector<PlayerId> with_ids_between(Database& db, const PlayerId& first, const PlayerId& last, int count) {
    return db.ids("SELECT id FROM players WHERE id BETWEEN $1 AND $2 ORDER BY id LIMIT $3", {first, last, count});
}

std::vector<PlayerId> named(Database& db, std::string name, int count) {
    // As both databases lower a stored name.
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return db.ids("SELECT id FROM players WHERE name IS NOT NULL AND lower(name) = $1 LIMIT $2", {name, count});
}

std::vector<PlayerId> with_name_part(Database& db, const std::string& part, int count) {
    // No character sorts after the last code point.
    auto ids = db.ids("SELECT id FROM players WHERE search_name BETWEEN $1 AND $2 ORDER BY search_name LIMIT $3",
                      {part, part + "\U0010ffff", count});
    if (std::ssize(ids) == count) return ids;
    const auto inside = db.ids(
        "SELECT id FROM players WHERE search_name IS NOT NULL AND search_name LIKE $1 AND search_name NOT LIKE $2 "
        "LIMIT $3",
        {"%" + part + "%", part + "%", count - std::ssize(ids)});
    ids.insert(ids.end(), inside.begin(), inside.end());
    return ids;
}

std::vector<Account> unsearchable(Database& db, int count) {
    return db.all(SELECT_ACCOUNT
                  "WHERE p.name IS NOT NULL AND p.search_name IS NULL LIMIT $1 /*lock FOR NO KEY UPDATE SKIP LOCKED*/",
                  {count}, read_account);
}

void lock(Database& db, std::vector<PlayerId> ids) {
    std::sort(ids.begin(), ids.end());
    for (const PlayerId& id : ids) {
        if (id != bot_id) db.run("SELECT 1 FROM players WHERE id = $1 /*lock FOR NO KEY UPDATE*/", {id});
    }
}

std::size_t lock_while_free(Database& db, const std::vector<PlayerId>& ids) {
    std::vector<PlayerId> sorted = ids;
    std::sort(sorted.begin(), sorted.end());
    for (const PlayerId& id : sorted) db.hold(view(id));
    if (!db.has_other_writers()) return ids.size();
    const auto busy = together_for(db, ids, [&](const PlayerId& id) {
        return db.number(
            "SELECT (SELECT count(*) FROM players WHERE id = $1) - (SELECT count(*) FROM "
            "(SELECT 1 FROM players WHERE id = $1 /*lock FOR NO KEY UPDATE SKIP LOCKED*/) AS taken)",
            {id});
    });
    return static_cast<std::size_t>(std::ranges::find(busy, 1) - busy.begin());
}

void lock_wholly(Database& db, const PlayerId& id) {
    db.run("SELECT 1 FROM players WHERE id = $1 /*lock FOR UPDATE*/", {id});
}

void set_name(Database& db, const PlayerId& id, std::string_view name, std::string_view searchable) {
    db.run("UPDATE players SET name = $2, search_name = $3 WHERE id = $1 AND deleted = 0",
           {id, or_null(name), name.empty() ? SqlValue() : searchable});
}

void set_ban_terms(Database& db, const PlayerId& id, const BanTerms& terms) {
    db.run("UPDATE players SET ban_cause = $2, ban_message = $3, ban_ends_ms = $4 WHERE id = $1",
           {id, terms.cause, or_null(terms.message), or_null(terms.ends_ms)});
}

std::optional<BanEnd> next_ban_end(Database& db) {
    return db.one("SELECT id, ban_ends_ms FROM players WHERE ban_ends_ms IS NOT NULL ORDER BY ban_ends_ms LIMIT 1", {},
                  [](const Row& row) {
                      return BanEnd{row.as<PlayerId>("id"), row.integer("ban_ends_ms")};
                  });
}

void set_studio_id(Database& db, const PlayerId& id, std::string_view studio_id) {
    db.run("UPDATE players SET studio_id = $2 WHERE id = $1", {id, or_null(studio_id)});
}

bool set_banned(Database& db, const PlayerId& id, bool banned) {
    return db.any(
        "UPDATE players SET banned = $2, studio_id = CASE WHEN deleted = 0 THEN studio_id END "
        "WHERE id = $1 AND banned <> $2 RETURNING 1",
        {id, banned});
}

void set_hidden(Database& db, const PlayerId& id, bool hidden) {
    db.run("UPDATE players SET hidden = $2 WHERE id = $1", {id, hidden});
}

void set_test(Database& db, const PlayerId& id, bool test) {
    db.run("UPDATE players SET test = $2 WHERE id = $1", {id, test});
}

void set_trial(Database& db, const PlayerId& id, std::int64_t games) {
    db.run("UPDATE players SET trial_games = $2 WHERE id = $1", {id, games});
}

void mark_deleted(Database& db, const PlayerId& id) {
    // A banned player's studio id stays taken, or deleting the account would lift the ban.
    db.run(
        "UPDATE players SET deleted = 1, name = NULL, search_name = NULL, "
        "studio_id = CASE WHEN banned = 1 THEN studio_id END "
        "WHERE id = $1",
        {id});
}

void remove(Database& db, const PlayerId& id) {
    db.run("DELETE FROM players WHERE id = $1", {id});
}

bool guests_rank(Database& db) {
    return db.number("SELECT guests_rank FROM policy") != 0;
}

void set_guests_rank(Database& db, bool rank) {
    db.run("UPDATE policy SET guests_rank = $1 WHERE guests_rank <> $1", {rank});
}

void note_visit(Database& db, const PlayerId& id, std::int64_t utc_ms) {
    // To the hour, so that reconnecting writes nothing.
    constexpr std::int64_t precision_ms = 3'600'000;
    db.run("UPDATE players SET unused_since_ms = $2 WHERE id = $1 AND unused_since_ms < $3",
           {id, utc_ms, utc_ms - precision_ms});
}

void keep_for_ever(Database& db, const PlayerId& id) {
    db.run("UPDATE players SET unused_since_ms = NULL WHERE id = $1 AND unused_since_ms IS NOT NULL", {id});
}

std::vector<PlayerId> unused_since(Database& db, std::int64_t before_ms, int count) {
    return db.ids(
        "SELECT id FROM players WHERE unused_since_ms < $1 ORDER BY unused_since_ms LIMIT $2 "
        "/*lock FOR UPDATE SKIP LOCKED*/",
        {before_ms, count});
}

Belongings belongings_of(Database& db, const PlayerId& id) {
    if (db.any(
            "SELECT 1 FROM players WHERE id = $1 AND (name IS NOT NULL "
            "OR EXISTS (SELECT 1 FROM progress WHERE player = $1) OR EXISTS (SELECT 1 FROM ratings WHERE player = $1) "
            "OR EXISTS (SELECT 1 FROM entries WHERE player = $1) OR EXISTS (SELECT 1 FROM past_results WHERE player = "
            "$1) "
            "OR EXISTS (SELECT 1 FROM suspects WHERE player = $1) OR EXISTS (SELECT 1 FROM actions WHERE subject = "
            "$1))",
            {id})) {
        return Belongings::lasting;
    }
    return db.any("SELECT 1 FROM seats WHERE player = $1 LIMIT 1", {id}) ? Belongings::only_games : Belongings::none;
}

}  // namespace match3::server::players
