#include "server/services/handlers/handler.hpp"
#include "server/services/linking.hpp"
#include "server/store/evidence.hpp"
#include "server/store/feed.hpp"
#include "server/store/identities.hpp"
#include "server/store/no_shows.hpp"
#include "server/store/seats.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {
namespace {

// An event keeps its player's id, which is random. Retention erases a deleted player's studio id from the feed.
constexpr Handler feed_handler{
    .tables = "events waiting_events",
    .apply =
        [](Database& db, EndedGame& game) {
            feed::add(db, {EventKind::game_finished, game.utc_ms, game.listing.number});
        },
};

constexpr Handler access_handler{
    .tables = "tokens transfer_codes moved_tokens identities recovery_codes",
    .erase_player =
        [](Database& db, const Account& account) {
            tokens::revoke_all(db, account.id);
            tokens::forget_moves(db, account.id);
            identities::erase(db, account);
        },
    .export_player = [](Database& db, PlayerData& data) { data.ways_in = ways_into(db, data.account.id, data.utc_ms); },
};

constexpr Handler no_show_handler{
    .tables = "no_shows",
    .erase_player = [](Database& db, const Account& account) { no_shows::erase(db, account.id); },
    .export_player = [](Database& db,
                        PlayerData& data) { data.no_shows = no_shows::of(db, data.account.id, data.utc_ms); },
};

// It is not exported, since that would show a cheat what to hide.
constexpr Handler evidence_handler{
    .tables = "findings flags suspects",
    .erase_player = [](Database& db, const Account& account) { evidence::erase_flags(db, account.id); },
    .erase_some = [](Database& db,
                     const PlayerId& player) { return evidence::erase_findings(db, player, rows_erased_per_slice); },
};

// Opponents keep their games, staff keep their log, and a notice is gone within the hour. So these keep the id, as
// does the backlog until the erasing is done.
constexpr Handler history_handler{
    .tables = "seats actions changes notices backlogs",
    .erase_player = [](Database& db, const Account& account) { seats::keep_identity_in_held_games(db, account); },
};

// Leaderboards come after the ratings that they list, and after the trial that a game may end. Seasons come after the
// ratings too.
constexpr const Handler* all_handlers[] = {
    &progress_handler,    &experiment_handler, &rating_handler, &trial_handler,   &leaderboard_handler,
    &competition_handler, &feed_handler,       &social_handler, &access_handler,  &no_show_handler,
    &report_handler,      &evidence_handler,   &wallet_handler, &history_handler, &statistics_handler};

}  // namespace

std::span<const Handler* const> handlers() {
    return all_handlers;
}

}  // namespace match3::server
