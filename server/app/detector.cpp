#include "server/app/detector.hpp"

#include <pthread.h>

#include "server/app/process.hpp"
#include "server/examiner/batch.hpp"
#include "server/log/log.hpp"

namespace match3::server {
namespace {

constexpr std::chrono::seconds between_batches{1};

}  // namespace

Detector::Detector(const Settings& settings, const Storage& storage, std::function<void(Job)> commit)
    : settings_(settings), commits_(std::move(commit)), reached_ms_(utc_now_ms()) {
    if (settings.detection == "off") return;
    database_ = storage.open_for_node(Access::read);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    pthread_setname_np(thread_.native_handle(), "match3-detect");
}

DetectionFacts Detector::facts() const {
    const std::lock_guard lock(mutex_);
    DetectionFacts facts = facts_;
    if (database_ && on_duty) facts.lag_ms = std::max<std::int64_t>(utc_now_ms() - reached_ms_, 0);
    return facts;
}

void Detector::run(const std::stop_token& stop) {
    give_way_to_play();
    while (!stop.stop_requested()) {
        try {
            if (on_duty && examine_next(stop)) continue;
        } catch (const StorageError& failure) {
            log::error("detection cannot read the database", {{"cause", failure.what()}});
        }
        if (const std::lock_guard lock(mutex_); !on_duty) reached_ms_ = utc_now_ms();
        commits_.pause(between_batches, stop);
    }
}

bool Detector::examine_next(const std::stop_token& stop) {
    struct Round {
        Batch batch;
        std::optional<std::vector<Batch::NewFlag>> raised;
    };
    const std::int64_t began_ms = utc_now_ms();
    // Shared, since the commit may outlast this thread.
    const auto round = std::make_shared<Round>(
        Round{examine_batch(*database_, settings_.thresholds, settings_.detection == "all", began_ms)});
    const Batch& batch = round->batch;
    if (!batch.empty() &&
        !commits_.commit([round](Database& db) { round->raised = store_batch(db, round->batch); }, stop)) {
        return false;
    }
    const std::lock_guard lock(mutex_);
    reached_ms_ = batch.stretch.next_ms.value_or(began_ms);
    if (!round->raised) return false;
    facts_.examined += batch.examined;
    facts_.unreadable += batch.unreadable;
    for (const Batch::NewFlag& each : *round->raised) {
        const auto signal = static_cast<anticheat::Signal>(each.flag.signal);
        ++facts_.flags[signal];
        log::info("player flagged", {{"player", to_hex(each.player)}, {"signal", name(signal)}});
    }
    return batch.stretch.next_ms.has_value();
}

}  // namespace match3::server
