#include "server/node/upkeep.hpp"

#include "server/storage/guests.hpp"
#include "server/storage/retention.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Often enough that a busy server's old games go in a trickle, and not in bursts that moves would wait behind.
constexpr Time between_rounds = 5s;
// A backlog goes at up to 3,200 rows of each kind a second.
constexpr int rows_per_slice = 32;
constexpr Time between_slices = 10ms;
// A node that has not read a notice by then has lost its epoch, and with it all whom the notice could concern.
constexpr Time min_notice_age = 15min;
// Long enough for a backend that was down to learn whose data it has to delete.
constexpr int keep_studio_ids_days = 30;

struct Slice {
    bool more_to_do = false;
    std::int64_t games_set_aside = 0;
};

Slice do_slice(Store& store, std::int64_t utc_ms, const Limits& limits) {
    // With 0 days, nothing is that old.
    const auto days_ago = [utc_ms](int days) { return days == 0 ? 0 : utc_ms - days * day_ms; };
    const int most = std::max(
        {store.delete_expired_tokens(utc_ms, rows_per_slice),
         store.void_unrepaired(utc_ms - max_untouched.count(), rows_per_slice, utc_ms),
         store.finalize_leaderboards(utc_ms, rows_per_slice),
         limits.keep_games_days == 0 ? 0 : store.delete_history(days_ago(limits.keep_games_days), rows_per_slice),
         delete_unplayed_games(store, days_ago(limits.keep_unplayed_days), rows_per_slice),
         erase_studio_ids(store, days_ago(keep_studio_ids_days), rows_per_slice),
         Guests(store).delete_unused(days_ago(limits.keep_unused_guests_days), rows_per_slice, utc_ms)});
    return {most == rows_per_slice, store.count_set_aside()};
}

}  // namespace

void Upkeep::tick(bool leads) {
    if (world_.now() < next_slice_) return;
    next_slice_ = never;
    if (leads && notices_due_ <= world_.now()) {
        notices_due_ = world_.now() + min_notice_age;
        journal_.ask(
            [old = old_notices_](Store& store) {
                if (old != 0) Roster(store).delete_notices(old);
                return Roster(store).last_notice();
            },
            [this](std::int64_t last) { old_notices_ = last; });
    }
    journal_.ask(
        [leads, utc_ms = world_.utc_ms(), &limits = limits_](Store& store) {
            return leads ? do_slice(store, utc_ms, limits) : Slice{false, store.count_set_aside()};
        },
        [this](const Slice& slice) {
            counters_.games_set_aside = slice.games_set_aside;
            next_slice_ = world_.now() + (slice.more_to_do ? between_slices : between_rounds);
        },
        [this] { next_slice_ = world_.now() + between_rounds; });
}

}  // namespace match3::server
