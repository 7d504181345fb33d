#include "server/app/counter.hpp"

#include <pthread.h>

#include "server/app/process.hpp"
#include "server/log/log.hpp"
#include "server/stats/batch.hpp"

namespace match3::server {
namespace {

constexpr std::chrono::milliseconds between_counts{250};
// On the embedded database, moves share a batch's commit. On PostgreSQL they do not, and each costs some round trips.
constexpr int embedded_batch_size = 64;
constexpr int shared_batch_size = 256;

}  // namespace

/// What only the thread touches.
struct Counter::Desk {
    /// It is opened when it is first needed, so most nodes of a cluster have none.
    std::unique_ptr<Database> database;
    stats::LevelCache levels;
};

Counter::Counter(const Storage& storage, std::function<void(Job)> commit)
    : storage_(storage),
      commits_(std::move(commit)),
      reached_ms_(utc_now_ms()),
      thread_([this](const std::stop_token& stop) { run(stop); }) {
    pthread_setname_np(thread_.native_handle(), "match3-count");
}

std::int64_t Counter::lag_ms() const {
    return on_duty ? std::max<std::int64_t>(utc_now_ms() - reached_ms_, 0) : 0;
}

void Counter::run(const std::stop_token& stop) {
    give_way_to_play();
    Desk desk;
    std::string last_error;
    while (!stop.stop_requested()) {
        try {
            if (on_duty && count_next(desk, stop)) continue;
            last_error.clear();
        } catch (const StorageError& failure) {
            if (std::exchange(last_error, failure.what()) != failure.what()) {
                log::error("the statistics cannot read the database", {{"cause", last_error}});
            }
        }
        if (!on_duty) reached_ms_ = utc_now_ms();
        commits_.pause(between_counts, stop);
    }
}

bool Counter::count_next(Desk& desk, const std::stop_token& stop) {
    struct Round {
        stats::Batch batch;
        bool stored = false;
    };
    const std::int64_t began_ms = utc_now_ms();
    if (!desk.database) desk.database = storage_.open_for_node(Access::read);
    const int size = storage_.is_shared() ? shared_batch_size : embedded_batch_size;
    // Shared, since the commit may outlast this thread.
    const auto round = std::make_shared<Round>(Round{stats::read_batch(*desk.database, desk.levels, size)});
    const auto store = [round](Database& db) { round->stored = stats::store_batch(db, round->batch); };
    if (!round->batch.empty() && !(commits_.commit(store, stop) && round->stored)) return false;
    reached_ms_ = round->batch.reached_ms.value_or(began_ms);
    return round->batch.is_full;
}

}  // namespace match3::server
