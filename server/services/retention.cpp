#include "server/services/retention.hpp"

#include <algorithm>
#include <set>
#include "server/services/handlers/handler.hpp"
#include "server/services/outcomes.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {
namespace {

constexpr int rows_per_slice = 32;
// Long enough for a backend that was down to learn whose data it has to delete.
constexpr int keep_studio_ids_days = 30;

// Each of these returns how many rows it has dealt with.

int void_unrepaired(Database& db, std::int64_t utc_ms) {
    const auto due = games::set_aside_before(db, utc_ms - max_untouched.count(), rows_per_slice);
    for (const GameNumber game : due) void_unfinished(db, game, VoidReason::damaged, utc_ms);
    return static_cast<int>(due.size());
}

int finalize_leaderboards(Database& db, std::int64_t utc_ms) {
    const auto closed = leaderboards::finalize(db, utc_ms, rows_per_slice);
    for (const std::int64_t number : closed)
        feed::add(db, {.kind = EventKind::leaderboard_final, .utc_ms = utc_ms, .value = number});
    return static_cast<int>(closed.size());
}

// A game goes with its last event, so the feed never names one that has gone.
int delete_history(Database& db, std::int64_t before_ms) {
    const auto events = feed::oldest(db, before_ms, rows_per_slice);
    if (events.empty()) return 0;
    std::set<GameNumber> named;
    for (const auto& [position, event] : events) {
        using enum EventKind;
        if (event.kind == game_finished || event.kind == game_voided || event.kind == staff_action)
            named.insert(event.game);
    }
    const std::int64_t last = events.back().first;
    feed::delete_up_to(db, last);
    for (const GameNumber number : named) {
        if (!games::has_expired(db, number, last)) continue;
        players::lock_seated(db, number);
        if (const auto game = listings::find(db, number)) run_handlers(&Handler::outlive, db, *game);
        games::remove(db, number);
    }
    return static_cast<int>(events.size());
}

int delete_unused_guests(Database& db, std::int64_t before_ms, std::int64_t utc_ms) {
    const auto due = players::unused_since(db, before_ms, rows_per_slice);
    for (const PlayerId& guest : due) {
        switch (players::belongings_of(db, guest)) {
            case players::Belongings::lasting: players::keep_for_ever(db, guest); break;
            // Retention may yet take them.
            case players::Belongings::only_games: players::note_visit(db, guest, utc_ms); break;
            case players::Belongings::none:
                run_handlers(&Handler::erase_player, db, Account{guest});
                players::remove(db, guest);
        }
    }
    return static_cast<int>(due.size());
}

}  // namespace

bool expire_some(Database& db, const Limits& limits, std::int64_t utc_ms) {
    // With 0 days, nothing is that old.
    const auto days_ago = [utc_ms](int days) { return days == 0 ? 0 : utc_ms - days * day_ms; };
    const int most = std::max({tokens::delete_expired(db, utc_ms, rows_per_slice), void_unrepaired(db, utc_ms),
                               finalize_leaderboards(db, utc_ms),
                               limits.keep_games_days == 0 ? 0 : delete_history(db, days_ago(limits.keep_games_days)),
                               feed::delete_unplayed_games(db, days_ago(limits.keep_unplayed_days), rows_per_slice),
                               feed::erase_studio_ids(db, days_ago(keep_studio_ids_days), rows_per_slice),
                               delete_unused_guests(db, days_ago(limits.keep_unused_guests_days), utc_ms)});
    return most == rows_per_slice;
}

}  // namespace match3::server
