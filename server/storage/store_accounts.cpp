#include "server/storage/roster.hpp"

namespace match3::server {

void Store::set_name(const PlayerId& id, std::string_view name) {
    database_.run("UPDATE players SET name = $2 WHERE id = $1 AND deleted = 0", {blob(id), or_null(name)});
    Roster(*this).post({NoticeKind::renamed, id});
}

std::optional<PlayerId> Store::delete_token(const Hash& token_hash) {
    std::optional<PlayerId> player;
    database_.run("DELETE FROM tokens WHERE hash = $1 RETURNING player", {blob(token_hash)},
                  [&](const Row& row) { player = column_as<PlayerId>(row, 0); });
    if (player) Roster(*this).post({NoticeKind::signed_out, *player, token_hash});
    return player;
}

void Store::set_transfer_code(const PlayerId& id, const Hash& code_hash, std::int64_t expires_ms) {
    if (const auto account = find_player(id); !account || account->deleted) return;
    database_.run(
        "INSERT INTO transfer_codes (player, hash, expires_ms) VALUES ($1, $2, $3) "
        "ON CONFLICT (player) DO UPDATE SET hash = $2, expires_ms = $3",
        {blob(id), blob(code_hash), expires_ms});
}

std::optional<Account> Store::find_transfer_code(const Hash& code_hash, std::int64_t utc_ms) {
    std::optional<PlayerId> id;
    database_.run("SELECT player FROM transfer_codes WHERE hash = $1 AND expires_ms > $2 /*lock FOR UPDATE*/",
                  {blob(code_hash), utc_ms}, [&](const Row& row) { id = column_as<PlayerId>(row, 0); });
    return id ? find_player(*id) : std::nullopt;
}

void Store::revoke_access(const PlayerId& id) {
    database_.run("DELETE FROM tokens WHERE player = $1", {blob(id)});
    database_.run("DELETE FROM transfer_codes WHERE player = $1", {blob(id)});
}

void Store::move_account(const PlayerId& id, const Hash& token_hash, std::int64_t utc_ms) {
    // More than a player has old devices.
    constexpr int max_moved_tokens = 20;
    database_.run(
        "INSERT INTO moved_tokens (hash, player, moved_ms) SELECT hash, player, $2 FROM tokens WHERE player = $1 "
        "ON CONFLICT DO NOTHING",
        {blob(id), utc_ms});
    database_.run(
        "DELETE FROM moved_tokens WHERE player = $1 AND hash NOT IN "
        "(SELECT hash FROM moved_tokens WHERE player = $1 ORDER BY moved_ms DESC LIMIT $2)",
        {blob(id), max_moved_tokens});
    revoke_access(id);
    add_token(id, token_hash, utc_ms, 0);
    Roster(*this).post({NoticeKind::moved, id});
}

bool Store::has_moved(const Hash& token_hash) {
    bool found = false;
    database_.run("SELECT 1 FROM moved_tokens WHERE hash = $1", {blob(token_hash)}, [&](const Row&) { found = true; });
    return found;
}

void Store::delete_player(const Account& account, std::int64_t utc_ms) {
    // The strongest lock, since `add_finding` takes only the weakest, so as not to hold up play.
    database_.run("SELECT 1 FROM players WHERE id = $1 /*lock FOR UPDATE*/", {blob(account.id)});
    if (const auto latest = find_player(account.id); !latest || latest->deleted) return;
    Roster(*this).post({NoticeKind::deleted, account.id});
    const Blob id = blob(account.id);
    revoke_access(account.id);
    set_listed(account.id, false);
    database_.run("DELETE FROM entries WHERE player = $1", {id});
    database_.run("DELETE FROM past_results WHERE player = $1", {id});
    database_.run("DELETE FROM ratings WHERE player = $1", {id});
    database_.run("DELETE FROM progress WHERE player = $1", {id});
    database_.run("DELETE FROM daily_tries WHERE player = $1", {id});
    database_.run("DELETE FROM moved_tokens WHERE player = $1", {id});
    database_.run("DELETE FROM no_shows WHERE player = $1", {id});
    database_.run("DELETE FROM findings WHERE player = $1", {id});
    // After any flag that this transaction has raised.
    database_.defer("DELETE FROM flags WHERE player = $1", {id});
    database_.defer("DELETE FROM suspects WHERE player = $1", {id});
    database_.run(
        "UPDATE seats SET held_name = $2, held_studio_id = $3 "
        "WHERE player = $1 AND game IN (SELECT number FROM games WHERE held = 1)",
        {id, or_null(account.name), or_null(account.studio_id)});
    // A banned player's studio id stays taken, or deleting the account would lift the ban.
    database_.run(
        "UPDATE players SET deleted = 1, name = NULL, studio_id = CASE WHEN banned = 1 THEN studio_id END "
        "WHERE id = $1",
        {id});
    add_event(
        {.kind = EventKind::player_deleted, .utc_ms = utc_ms, .player = account.id, .studio_id = account.studio_id});
}

}  // namespace match3::server
