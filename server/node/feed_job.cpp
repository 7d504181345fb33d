#include "server/node/feed_job.hpp"

#include "server/store/feed.hpp"
#include "server/store/notices.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A backend's request does not wait for this, so it only has to keep the batches small, and detection supplied.
constexpr Time between_batches = 250ms;
// The others help out, since a ban has to reach every node even while the leader is frozen.
constexpr Time between_batches_of_others = 3s;

}  // namespace

void FeedJob::run(bool leads) {
    const auto schedule = [this] { next_ = world_.now() + between_batches; };
    if (!leads && world_.now() < last_try_ + between_batches_of_others) return schedule();
    last_try_ = world_.now();
    next_ = never;
    const auto place = [](Database& db) {
        if (feed::has_waiting(db) || notices::any_lack_a_batch(db)) feed::place_waiting(db);
    };
    commits_.add({place, schedule, schedule}, Lane::chores);
}

}  // namespace match3::server
