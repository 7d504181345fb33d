#include "server/storage/store.hpp"

namespace match3::server {
namespace {

Database::Visitor into(std::optional<Account>& account) {
    return [&](const Row& row) { account = {column_as<PlayerId>(row, 0), row.integer(1), row.integer(2) != 0}; };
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

void Store::add_player(const PlayerId& id, const Hash& token_hash, std::int64_t utc_ms) {
    database_.run("INSERT INTO players (id, created_ms) VALUES ($1, $2)", {blob(id), utc_ms});
    database_.run("INSERT INTO tokens (hash, player, created_ms) VALUES ($1, $2, $3)",
                  {blob(token_hash), blob(id), utc_ms});
}

std::optional<Account> Store::find_player(const PlayerId& id) {
    std::optional<Account> account;
    database_.run("SELECT id, created_ms, banned FROM players WHERE id = $1", {blob(id)}, into(account));
    return account;
}

std::optional<Account> Store::find_token(const Hash& token_hash) {
    std::optional<Account> account;
    database_.run(
        "SELECT p.id, p.created_ms, p.banned FROM tokens t JOIN players p ON p.id = t.player WHERE t.hash = $1",
        {blob(token_hash)}, into(account));
    return account;
}

void Store::set_banned(const PlayerId& id, bool banned) {
    database_.run("UPDATE players SET banned = $2 WHERE id = $1", {blob(id), std::int64_t{banned}});
}

Progress Store::progress(const PlayerId& id) {
    Progress won;
    database_.run("SELECT level, best_score FROM progress WHERE player = $1", {blob(id)},
                  [&](const Row& row) { won.emplace(row.bytes(0), static_cast<std::uint32_t>(row.integer(1))); });
    return won;
}

}  // namespace match3::server
