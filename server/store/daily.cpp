#include "server/store/daily.hpp"

#include "server/domain/leaderboard.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"

namespace match3::server::daily {

std::string level(Database& db, std::int64_t utc_ms) {
    return db.bytes("SELECT l.bytes FROM daily_levels d JOIN levels l ON l.hash = d.level_hash WHERE d.day = $1",
                    {utc_ms / day_ms});
}

void offer_level(Database& db, std::string_view bytes, std::int64_t utc_ms) {
    const Hash hash = sha256({bytes});
    games::add_level(db, hash, bytes);
    db.run("INSERT INTO daily_levels (day, level_hash) VALUES ($1, $2) ON CONFLICT DO NOTHING",
           {utc_ms / day_ms, hash});
}

std::optional<GameListing> ranked_try(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    const GameNumber number =
        db.number("SELECT game FROM daily_tries WHERE player = $1 AND day = $2", {player, utc_ms / day_ms});
    auto game = number != 0 ? listings::find(db, number) : std::nullopt;
    if (game && !game->end_reason && (game->void_reason || game->damaged)) return std::nullopt;
    return game;
}

void set_ranked_try(Database& db, const Account& player, GameNumber game, std::int64_t utc_ms) {
    // One that was set aside may yet be repaired.
    db.run("UPDATE seats SET ranked = 0 WHERE game IN (SELECT game FROM daily_tries WHERE player = $1 AND day = $2)",
           {player.id, utc_ms / day_ms});
    db.run(
        "INSERT INTO daily_tries (player, day, game, on_trial) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (player, day) DO UPDATE SET game = $3, on_trial = $4",
        {player.id, utc_ms / day_ms, game, player.trial_games > 0});
}

bool tried_on_trial(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    return db.any("SELECT 1 FROM daily_tries WHERE player = $1 AND day = $2 AND on_trial = 1",
                  {player, utc_ms / day_ms});
}

void erase_tries(Database& db, const PlayerId& player) {
    db.run("DELETE FROM daily_tries WHERE player = $1", {player});
}

}  // namespace match3::server::daily
