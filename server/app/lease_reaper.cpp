#include "server/app/lease_reaper.hpp"

#include <pthread.h>

#include <condition_variable>

#include "server/app/process.hpp"
#include "server/log/log.hpp"
#include "server/services/recovery.hpp"

namespace match3::server {
namespace {

constexpr std::chrono::milliseconds between_rounds{500};

}  // namespace

LeaseReaper::LeaseReaper(std::unique_ptr<Database> database)
    : database_(std::move(database)), thread_([this](const std::stop_token& stop) { run(stop); }) {
    pthread_setname_np(thread_.native_handle(), "match3-reaper");
}

void LeaseReaper::run(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never_notified;
    std::unique_lock lock(mutex);
    while (!stop.stop_requested()) {
        try {
            std::optional<Epoch> closed;
            database_->transaction(Access::write, [&] {
                replication_.look(*database_);
                closed = close_expired_epoch(*database_, utc_now_ms());
            });
            if (closed) log::warn("a node's lease has ended, so its games are free", {{"epoch", *closed}});
        } catch (const StorageError& failure) {
            // The node's own commits fail too, and say so.
            log::debug("leases cannot be checked", {{"cause", failure.what()}});
        }
        never_notified.wait_for(lock, stop, between_rounds, [] { return false; });
    }
}

}  // namespace match3::server
