#include "server/node/upkeep.hpp"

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

struct Slice {
    bool more_to_do = false;
    std::int64_t games_set_aside = 0;
};

Slice do_slice(Store& store, std::int64_t utc_ms, std::chrono::milliseconds keep_games) {
    const int most =
        std::max({store.delete_expired_tokens(utc_ms, rows_per_slice),
                  store.void_unrepaired(utc_ms - max_untouched.count(), rows_per_slice, utc_ms),
                  keep_games == 0ms ? 0 : store.delete_history(utc_ms - keep_games.count(), rows_per_slice)});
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
        [leads, utc_ms = world_.utc_ms(), keep_games = std::chrono::days(limits_.keep_games_days)](Store& store) {
            return leads ? do_slice(store, utc_ms, keep_games) : Slice{false, store.count_set_aside()};
        },
        [this](const Slice& slice) {
            counters_.games_set_aside = slice.games_set_aside;
            next_slice_ = world_.now() + (slice.more_to_do ? between_slices : between_rounds);
        },
        [this] { next_slice_ = world_.now() + between_rounds; });
}

}  // namespace match3::server
