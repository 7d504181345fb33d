#include "server/services/retention.hpp"

#include <algorithm>
#include <set>
#include "server/db/together.hpp"
#include "server/services/challenges.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/services/inbox.hpp"
#include "server/services/names.hpp"
#include "server/services/outcomes.hpp"
#include "server/store/changes.hpp"
#include "server/store/counting.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/identities.hpp"
#include "server/store/inbox.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/reports.hpp"
#include "server/store/staff.hpp"
#include "server/store/tokens.hpp"
#include "server/store/webhook.hpp"

namespace match3::server {
namespace {

constexpr int rows_per_slice = 32;
// These rows are small and lie together, and a backend may add thousands a second.
constexpr int changes_per_slice = 256;
// Long enough for a backend that was down to learn whose data it has to delete.
constexpr int keep_studio_ids_days = 30;

// Each of these returns how many rows it has dealt with.

int void_unrepaired(Database& db, std::int64_t utc_ms) {
    const auto due = games::set_aside_before(db, utc_ms - max_untouched.count(), rows_per_slice);
    // One after another, since two may give something back to one player.
    for (const GameNumber game : due) void_unfinished(db, game, VoidReason::damaged, utc_ms);
    return static_cast<int>(due.size());
}

int finalize_leaderboards(Database& db, std::int64_t utc_ms) {
    const auto closed = leaderboards::finalize(db, utc_ms, rows_per_slice);
    for (const std::int64_t number : closed)
        feed::add(db, {.kind = EventKind::leaderboard_final, .utc_ms = utc_ms, .value = number});
    return static_cast<int>(closed.size());
}

int delete_unused_guests(Database& db, std::int64_t before_ms, std::int64_t utc_ms) {
    const auto due = players::unused_since(db, before_ms, rows_per_slice);
    together_for(db, due, [&](const PlayerId& guest) {
        switch (players::belongings_of(db, guest)) {
            case players::Belongings::lasting: players::keep_for_ever(db, guest); break;
            // Retention may yet take them.
            case players::Belongings::only_games: players::note_visit(db, guest, utc_ms); break;
            case players::Belongings::none:
                run_handlers(&Handler::erase_player, db, Account{guest});
                players::remove(db, guest);
        }
    });
    return static_cast<int>(due.size());
}

std::vector<GameListing> find_all(Database& db, const std::vector<GameNumber>& numbers) {
    std::vector<GameListing> games;
    for (auto& game : together_for(db, numbers, [&](GameNumber number) { return listings::find(db, number); })) {
        if (game) games.push_back(std::move(*game));
    }
    return games;
}

/// The games are locked.
void delete_games(Database& db, const std::vector<GameNumber>& numbers) {
    std::set<PlayerId> seated;
    for (const GameListing& game : find_all(db, numbers)) {
        for (const SeatListing& seat : game.seats) seated.insert(seat.player);
    }
    players::lock(db, {seated.begin(), seated.end()});
    // One of them may have been deleted meanwhile.
    run_handlers(&Handler::outlive, db, find_all(db, numbers));
    for (const GameNumber number : numbers) games::remove(db, number);
}

/// The position of the last event that the webhook can do without. This node's own setting counts too, since no node
/// sends just after a start.
std::int64_t delivered(Database& db, const Limits& limits) {
    const WebhookState state = webhook::read(db);
    return limits.webhook || state.sender != 0 ? state.position : INT64_MAX;
}

/// The same for the statistics.
std::int64_t counted_position(Database& db, const Limits& limits) {
    return limits.counts_games ? counting::counted_up_to(db) : INT64_MAX;
}

/// How far the feed's readers in the server let it be deleted.
struct Followed {
    std::int64_t by_webhook = 0;
    std::int64_t by_all = 0;
};

Followed followed(Database& db, const Limits& limits) {
    std::int64_t sent = 0;
    std::int64_t counted = 0;
    together(db, {[&] { sent = delivered(db, limits); }, [&] { counted = counted_position(db, limits); }});
    return {sent, std::min(sent, counted)};
}

/// With 0 days, nothing is that old.
std::int64_t days_ago(int days, std::int64_t utc_ms) {
    return days == 0 ? 0 : utc_ms - days * day_ms;
}

}  // namespace

// A game goes with its last event, so the feed never names one that has gone.
bool delete_some_history(Database& db, const Limits& limits, std::int64_t utc_ms) {
    const auto events =
        feed::oldest(db, days_ago(limits.keep_games_days, utc_ms), followed(db, limits).by_all, rows_per_slice);
    if (events.empty()) return false;
    std::set<GameNumber> named;
    for (const auto& [position, event] : events) {
        using enum EventKind;
        if (event.kind == game_finished || event.kind == game_voided || event.kind == staff_action ||
            event.kind == player_reported)
            named.insert(event.game);
    }
    const std::int64_t last = events.back().first;
    feed::delete_up_to(db, last);
    auto expired = together_for(db, std::vector(named.begin(), named.end()),
                                [&](GameNumber number) { return games::has_expired(db, number, last) ? number : 0; });
    std::erase(expired, 0);
    delete_games(db, expired);
    return events.size() == rows_per_slice;
}

bool expire_some(Database& db, const Limits& limits, std::int64_t utc_ms) {
    const Followed up_to = followed(db, limits);
    const std::vector<std::function<int()>> kinds{
        [&] { return tokens::delete_expired(db, utc_ms, rows_per_slice); },
        [&] { return identities::erase_unbanned(db, rows_per_slice); },
        [&] { return staff_accounts::delete_old_tries(db, utc_ms, rows_per_slice); },
        [&] {
            return changes::delete_routine(db, days_ago(limits.keep_routine_changes_days, utc_ms), changes_per_slice);
        },
        [&] { return reports::delete_old(db, days_ago(keep_reports_days, utc_ms), rows_per_slice); },
        [&] { return inbox::delete_old(db, utc_ms - inbox_life_ms, changes_per_slice); },
        [&] { return challenges::delete_old(db, utc_ms - keep_challenges_ms, rows_per_slice); },
        [&] { return index_old_names(db, rows_per_slice); },
        [&] { return void_unrepaired(db, utc_ms); },
        [&] { return finalize_leaderboards(db, utc_ms); },
        [&] {
            return feed::delete_unplayed_games(db, days_ago(limits.keep_unplayed_days, utc_ms), up_to.by_all,
                                               rows_per_slice);
        },
        [&] {
            return feed::erase_studio_ids(db, days_ago(keep_studio_ids_days, utc_ms), up_to.by_webhook, rows_per_slice);
        },
        [&] { return delete_unused_guests(db, days_ago(limits.keep_unused_guests_days, utc_ms), utc_ms); }};
    const auto rows = together_for(db, kinds, [](const auto& expire) { return expire(); });
    return *std::max_element(rows.begin(), rows.end()) >= rows_per_slice;
}

}  // namespace match3::server
