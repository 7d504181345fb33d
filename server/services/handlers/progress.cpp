// A win in the campaign unlocks the next level.

#include "server/store/progress.hpp"
#include "server/domain/modes.hpp"
#include "server/services/handlers/handler.hpp"

namespace match3::server {
namespace {

void record_wins(Database& db, EndedGame& game) {
    if (spec_of(game.listing.mode).levels != LevelSource::campaign) return;
    for (const SeatListing& seat : game.listing.seats) {
        if (seat.result.verdict == Verdict::won)
            progress::add_win(db, seat.player, game.listing.level, seat.result, game.utc_ms);
    }
}

}  // namespace

// A void leaves it alone: the player may be many levels further by then.
constexpr Handler progress_handler{
    .tables = "progress",
    .apply = record_wins,
    .erase_some = [](Database& db,
                     const PlayerId& player) { return progress::erase_some(db, player, rows_erased_per_slice); },
    .export_player = [](Database& db, PlayerData& data) { data.progress = progress::of(db, data.account.id); },
};

}  // namespace match3::server
