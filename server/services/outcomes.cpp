#include "server/services/outcomes.hpp"

#include "match3/replay/replay.hpp"
#include "server/log/log.hpp"
#include "server/services/checkpoints.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/seats.hpp"

namespace match3::server {

bool finish_game(Database& db, const Addition& last, const Opening& opening, const Ending& ending,
                 std::string_view level_bytes, const SigningKey& key, std::int64_t utc_ms) {
    const auto record = extended_record(db, last.game, {last}, utc_ms);
    if (!record) return false;
    games::finish(db, last.game, ending, make_replay(level_bytes, *record, key), utc_ms);
    players::lock_seated(db, last.game);
    for (Seat seat = 0; seat < std::ssize(ending.seats); ++seat)
        seats::set_result(db, last.game, seat, ending.seats[seat]);
    auto listing = listings::find(db, last.game);
    if (!listing) return true;
    EndedGame game{std::move(*listing), opening, *record, level_bytes, utc_ms};
    run_handlers(&Handler::apply, db, game);
    // One that was voided in play is counted and taken back, so that the void can be undone like any other.
    if (game.listing.voided) set_voided(db, last.game, true);
    return true;
}

void void_unfinished(Database& db, GameNumber game, VoidReason reason, std::int64_t utc_ms) {
    log::info("game made void", {{"game", to_hex(games::make_void(db, game, reason, utc_ms))}});
    feed::add(db, {EventKind::game_voided, utc_ms, game});
}

void set_voided(Database& db, GameNumber number, bool voided) {
    // Only while a game counts does its listing say for what.
    games::set_voided(db, number, false);
    players::lock_seated(db, number);
    const auto game = listings::find(db, number);
    games::set_voided(db, number, voided);
    if (game && game->end_reason) run_handlers(&Handler::revert, db, *game, voided);
}

}  // namespace match3::server
