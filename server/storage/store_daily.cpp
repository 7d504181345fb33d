#include "server/storage/store.hpp"

namespace match3::server {

std::string Store::daily_level(std::int64_t utc_ms) {
    std::string bytes;
    database_.run("SELECT l.bytes FROM daily_levels d JOIN levels l ON l.hash = d.level_hash WHERE d.day = $1",
                  {utc_ms / day_ms}, [&](const Row& row) { bytes = row.bytes(0); });
    return bytes;
}

void Store::offer_daily_level(std::string_view bytes, std::int64_t utc_ms) {
    const Hash hash = sha256({bytes});
    database_.run("INSERT INTO levels (hash, bytes) VALUES ($1, $2) ON CONFLICT DO NOTHING", {blob(hash), Blob{bytes}});
    database_.run("INSERT INTO daily_levels (day, level_hash) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                  {utc_ms / day_ms, blob(hash)});
}

std::optional<GameListing> Store::daily_try(const PlayerId& player, std::int64_t utc_ms) {
    GameNumber number = 0;
    database_.run("SELECT game FROM daily_tries WHERE player = $1 AND day = $2", {blob(player), utc_ms / day_ms},
                  [&](const Row& row) { number = row.integer(0); });
    auto game = number != 0 ? find_game(number) : std::nullopt;
    // A try that the server lost is given back.
    if (game && !game->end_reason && (game->void_reason || game->damaged)) return std::nullopt;
    return game;
}

bool Store::take_daily_try(const Account& player, GameNumber game, std::int64_t utc_ms) {
    if (daily_try(player.id, utc_ms)) return false;
    // One that was set aside may yet be repaired.
    database_.run(
        "UPDATE seats SET ranked = 0 WHERE game IN (SELECT game FROM daily_tries WHERE player = $1 AND day = $2)",
        {blob(player.id), utc_ms / day_ms});
    database_.run(
        "INSERT INTO daily_tries (player, day, game, on_trial) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (player, day) DO UPDATE SET game = $3, on_trial = $4",
        {blob(player.id), utc_ms / day_ms, game, std::int64_t{player.trial_games > 0}});
    return true;
}

}  // namespace match3::server
