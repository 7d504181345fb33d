#include "server/services/outcomes.hpp"

#include "match3/replay/replay.hpp"
#include "server/db/together.hpp"
#include "server/log/log.hpp"
#include "server/services/accounts.hpp"
#include "server/services/checkpoints.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/services/stakes.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/participants.hpp"
#include "server/store/players.hpp"
#include "server/store/seats.hpp"

namespace match3::server {

bool finish_game(Database& db, const Addition& last, const Opening& opening, const Ending& ending,
                 std::string_view level_bytes, ReplayKeys& keys, const EndingStakes* stakes, std::int64_t utc_ms) {
    games::lock(db, opening.game);
    players::lock(db, opening.players);
    std::optional<std::string> record;
    std::optional<GameListing> listing;
    std::vector<Account> accounts;
    const SigningKey* key = nullptr;
    Settlement settlement(stakes, ending.seats.at(0));
    together(db,
             {[&] { record = extended_record(db, last.game, {last}, utc_ms); },
              [&] { listing = listings::find(db, last.game); }, [&] { accounts = find_accounts(db, opening.players); },
              [&] { key = &keys.signer(db); }, [&] { settlement.read(db, utc_ms); }});
    if (!record) return false;
    games::finish(db, last.game, ending, make_replay(level_bytes, *record, *key), utc_ms);
    for (Seat seat = 0; seat < std::ssize(ending.seats); ++seat)
        seats::set_result(db, last.game, seat, ending.seats[seat]);
    settlement.store(db);
    if (!listing || listing->seats.size() != ending.seats.size()) return true;
    listing->ended_ms = utc_ms;
    listing->end_reason = ending.reason;
    listing->awaits_seats = false;
    for (std::size_t seat = 0; seat < ending.seats.size(); ++seat) listing->seats[seat].result = ending.seats[seat];
    EndedGame game{std::move(*listing), std::move(accounts), opening, *record, level_bytes, utc_ms};
    run_handlers(&Handler::apply, db, game);
    // One that was voided in play is counted and taken back, so that the void can be undone like any other.
    if (game.listing.voided) set_voided(db, last.game, true, utc_ms);
    return true;
}

void void_unfinished(Database& db, GameNumber game, VoidReason reason, std::int64_t utc_ms) {
    games::make_void(db, game, reason, utc_ms);
    together(db, {[&] {
                      log::info("game made void", {{"game", to_hex(games::id_of(db, game))}});
                  },
                  [&] { return_stakes(db, {game}, utc_ms); }});
    participants::forget_first_try(db, game);
    feed::add(db, {EventKind::game_voided, utc_ms, game});
}

void set_voided(Database& db, GameNumber number, bool voided, std::int64_t utc_ms) {
    // Only while a game counts does its listing say for what.
    games::set_voided(db, number, false);
    const auto game = listings::find(db, number);
    games::set_voided(db, number, voided);
    if (!game || !game->end_reason) return;
    revert_rewards(db, *game, voided, utc_ms);
    run_handlers(&Handler::revert, db, *game, voided);
}

}  // namespace match3::server
