#include "server/storage/roster.hpp"

namespace match3::server {
namespace {

// Far more than a player has devices. It bounds what a backend that issues one for each request can store.
constexpr int max_tokens_per_player = 100;

#define SELECT_ACCOUNT                                                                                         \
    "SELECT p.id, p.created_ms, p.banned, p.studio_id, p.name, p.bot, p.deleted, p.hidden % 2, p.trial_games " \
    "FROM players p "

std::optional<Account> find_account(Database& database, const char* sql, Database::Arguments arguments) {
    std::optional<Account> account;
    database.run(sql, arguments, [&](const Row& row) {
        account = {column_as<PlayerId>(row, 0),
                   row.integer(1),
                   row.integer(2) != 0,
                   std::string(row.bytes(3)),
                   std::string(row.bytes(4)),
                   row.integer(5) != 0,
                   row.integer(6) != 0,
                   row.integer(7) != 0,
                   row.integer(8)};
    });
    return account;
}

}  // namespace

std::vector<Bytes<32>> Store::keys(std::string_view purpose) {
    std::vector<Bytes<32>> secrets;
    database_.run("SELECT secret FROM keys WHERE purpose = $1 ORDER BY number DESC", {purpose},
                  [&](const Row& row) { secrets.push_back(column_as<Bytes<32>>(row, 0)); });
    return secrets;
}

void Store::add_key(std::string_view purpose, const Bytes<32>& secret, std::int64_t utc_ms) {
    database_.run("INSERT INTO keys (purpose, secret, created_ms) VALUES ($1, $2, $3)",
                  {purpose, blob(secret), utc_ms});
}

void Store::add_player(const Account& account) {
    const bool guest = account.studio_id.empty() && !account.bot;
    database_.run(
        "INSERT INTO players (id, created_ms, studio_id, name, bot, trial_games, hidden, unused_since_ms) "
        "VALUES ($1, $2, $3, $4, $5, $6, CASE WHEN $6 > 0 THEN 2 ELSE 0 END, $7)",
        {blob(account.id), account.created_ms, or_null(account.studio_id), or_null(account.name),
         std::int64_t{account.bot}, account.trial_games, or_null(guest ? account.created_ms : 0)});
}

void Store::add_token(const PlayerId& player, const Hash& token_hash, std::int64_t utc_ms, std::int64_t expires_ms) {
    database_.run(
        "DELETE FROM tokens WHERE hash IN "
        "(SELECT hash FROM tokens WHERE player = $1 ORDER BY created_ms DESC LIMIT $2 OFFSET $2 - 1)",
        {blob(player), max_tokens_per_player});
    database_.run("INSERT INTO tokens (hash, player, created_ms, expires_ms) VALUES ($1, $2, $3, $4)",
                  {blob(token_hash), blob(player), utc_ms, or_null(expires_ms)});
}

std::optional<Account> Store::find_player(const PlayerId& id) {
    // The bot has nothing to guard, and is in games on every node.
    return find_account(
        database_,
        id == bot_id ? SELECT_ACCOUNT "WHERE p.id = $1" : SELECT_ACCOUNT "WHERE p.id = $1 /*lock FOR NO KEY UPDATE*/",
        {blob(id)});
}

void Store::lock_players(GameNumber game) {
    database_.run(
        "SELECT 1 FROM players WHERE id IN (SELECT player FROM seats WHERE game = $1) AND bot = 0 "
        "ORDER BY id /*lock FOR NO KEY UPDATE*/",
        {game});
}

std::optional<Account> Store::find_studio_player(std::string_view studio_id) {
    return find_account(database_, SELECT_ACCOUNT "WHERE p.studio_id = $1", {studio_id});
}

std::optional<Account> Store::find_token(const Hash& token_hash, std::int64_t utc_ms) {
    return find_account(
        database_,
        SELECT_ACCOUNT
        "JOIN tokens t ON t.player = p.id WHERE t.hash = $1 AND (t.expires_ms IS NULL OR t.expires_ms > $2)",
        {blob(token_hash), utc_ms});
}

void Store::set_banned(const PlayerId& id, bool banned, std::int64_t utc_ms) {
    std::optional<bool> hidden;
    database_.run(
        "UPDATE players SET banned = $2, studio_id = CASE WHEN deleted = 0 THEN studio_id END "
        "WHERE id = $1 AND banned <> $2 RETURNING hidden",
        {blob(id), std::int64_t{banned}}, [&](const Row& row) { hidden = row.integer(0) != 0; });
    if (!hidden) return;
    set_listed(id, !banned && !*hidden);
    if (banned) Roster(*this).post({NoticeKind::banned, id});
    add_event({.kind = EventKind::ban_changed, .utc_ms = utc_ms, .value = banned ? 1 : 0, .player = id});
}

Progress Store::progress(const PlayerId& id) {
    Progress won;
    database_.run("SELECT level, best_score, stars FROM progress WHERE player = $1", {blob(id)}, [&](const Row& row) {
        won.emplace(row.bytes(0),
                    Best{static_cast<std::uint32_t>(row.integer(1)), static_cast<std::uint32_t>(row.integer(2))});
    });
    return won;
}

}  // namespace match3::server
