// A finished game counts in each experiment that its players are in.

#include "server/domain/modes.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/participants.hpp"

namespace match3::server {
namespace {

void count_for_experiments(Database& db, const GameListing& game, int sign) {
    const bool in_campaign = spec_of(game.mode).levels == LevelSource::campaign;
    for (const SeatListing& seat : game.seats) {
        if (seat.bot) continue;
        participants::count_game(
            db, seat.player, {game.number, game.created_ms, in_campaign, seat.result.verdict == Verdict::won}, sign);
    }
}

}  // namespace

constexpr Handler experiment_handler{
    .tables = "participants participants_spending",
    .apply = [](Database& db, EndedGame& game) { count_for_experiments(db, game.listing, 1); },
    .revert = [](Database& db, const GameListing& game,
                 bool voided) { count_for_experiments(db, game, voided ? -1 : 1); },
    .erase_player = [](Database& db, const Account& account) { participants::erase(db, account.id); },
    .export_player = [](Database& db, PlayerData& data) { data.experiments = participants::of(db, data.account.id); },
};

}  // namespace match3::server
