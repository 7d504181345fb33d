#include "server/services/known_commits.hpp"

#include <algorithm>
#include <utility>

#include "match3/replay/crypto.hpp"
#include "server/db/migrations.hpp"
#include "server/log/log.hpp"
#include "server/services/restores.hpp"
#include "server/store/epochs.hpp"
#include "server/store/feed.hpp"
#include "server/store/openings.hpp"
#include "server/store/timelines.hpp"

namespace match3::server {

std::optional<Loss> KnownCommits::Evidence::find_loss(Database& db, std::int64_t utc_ms) const {
    for (const Receipt& receipt : receipts) {
        // A later timeline is a restore that has dealt with it, perhaps on another node.
        if (!openings::hold(db, receipt) && timelines::is_present(db, receipt.timelines)) {
            return Loss{.from_ms = feed::last_event_ms(db), .until_ms = utc_ms, .noticed = true};
        }
    }
    for (const Cursor& cursor : cursors) {
        if (const auto loss = timelines::loss_shown_by(db, cursor, utc_ms)) return loss;
    }
    return std::nullopt;
}

void KnownCommits::recall(const Receipt& receipt) {
    const std::lock_guard lock(mutex_);
    others_.receipts.push_back(receipt);
}

void KnownCommits::witness(const Cursor& cursor) {
    const std::lock_guard lock(mutex_);
    others_.cursors.push_back(cursor);
}

Epoch KnownCommits::begin_epoch(Database& db, const Membership* membership, std::int64_t utc_ms) {
    std::unique_lock lock(mutex_);
    Evidence evidence = others_;
    if (own_.epoch != 0) evidence.receipts.push_back(own_);
    seed_ = sha256({view(seed_)});
    TimelineId fresh{};
    std::copy_n(sha256({view(seed_), "timeline"}).begin(), fresh.size(), fresh.begin());
    lock.unlock();

    Recovery recovery;
    if (evidence.find_loss(db, utc_ms)) {
        epochs::exclude_all(db);
        check_release(db);
        // Another node may have been first.
        if (const auto loss = evidence.find_loss(db, utc_ms)) {
            recovery.voided = carry_out_restore(db, *loss, fresh, utc_ms);
            // Their nodes hold games that are now void, and start again when their next commit fails.
            for (const Epoch epoch : epochs::all_open(db)) close_epoch(db, epoch, utc_ms);
        }
    }
    Receipt& receipt = recovery.receipt;
    receipt.epoch = server::begin_epoch(db, membership, utc_ms);
    receipt.id = span_id(utc_ms, fresh);
    openings::add(db, receipt.epoch, receipt.id);
    timelines::begin_span(db, receipt.id);
    // Only now, since opening an epoch waits for a restore on another node.
    receipt.timelines = timelines::latest(db);
    if (recovery.voided && receipt.timelines.front() != fresh)
        receipt.timelines.insert(receipt.timelines.begin(), fresh);

    lock.lock();
    recovery_ = recovery;
    return receipt.epoch;
}

void KnownCommits::epoch_begun() {
    const std::lock_guard lock(mutex_);
    // Whatever was known before was in the database when this was committed, and cannot be lost without it.
    own_ = recovery_.receipt;
    others_ = {};
    if (!recovery_.voided) return;
    log::error("the database has lost commits, so it counts as restored", {{"void_games", *recovery_.voided}});
}

bool KnownCommits::mark(Database& db, Epoch epoch, std::size_t writer) {
    if (db.wrote_nothing()) return false;
    openings::mark(db, epoch, writer);
    return true;
}

void KnownCommits::committed(std::size_t writer, CommitNumber logged, bool marked) {
    const std::lock_guard lock(mutex_);
    if (logged != 0) own_.logged = logged;
    if (marked) ++own_.marked.at(writer);
}

Receipt KnownCommits::receipt() const {
    const std::lock_guard lock(mutex_);
    return own_;
}

}  // namespace match3::server
