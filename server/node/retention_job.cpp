#include "server/node/retention_job.hpp"
#include "server/services/retention.hpp"
#include "server/store/games.hpp"
#include "server/store/notices.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Often enough that a busy server's old games go in a trickle, and not in bursts that moves would wait behind.
constexpr Time between_rounds = 5s;
// A backlog goes at up to 3,200 rows of each kind a second.
constexpr Time between_slices = 10ms;

}  // namespace

void RetentionJob::run(bool leads) {
    next_slice_ = never;
    if (!leads || limits_.keep_games_days == 0) return expire(leads, false);
    commits_.ask(
        [utc_ms = world_.utc_ms(), &limits = limits_](Database& db) { return delete_some_history(db, limits, utc_ms); },
        [this](bool more_history) { expire(true, more_history); },
        [this] { next_slice_ = world_.now() + between_rounds; }, Lane::chores);
}

void RetentionJob::expire(bool leads, bool more_history) {
    commits_.ask(
        [leads, utc_ms = world_.utc_ms(), &limits = limits_](Database& db) {
            const bool more_to_do = leads && expire_some(db, limits, utc_ms);
            return std::pair(more_to_do, games::count_set_aside(db));
        },
        [this, more_history](std::pair<bool, std::int64_t> done) {
            next_slice_ = world_.now() + (done.first || more_history ? between_slices : between_rounds);
            counters_.games_set_aside = done.second;
        },
        [this] { next_slice_ = world_.now() + between_rounds; }, Lane::chores);
}

void RetentionJob::delete_old_notices() {
    commits_.ask(
        [old = old_notices_](Database& db) {
            if (old != 0) notices::delete_up_to(db, old);
            return notices::last(db);
        },
        [this](std::int64_t last) { old_notices_ = last; }, {}, Lane::chores);
}

}  // namespace match3::server
