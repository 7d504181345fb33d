#pragma once

// Getting from whatever a crash or a backup has left to a state that can be served.

#include "server/db/database.hpp"
#include "server/domain/feed.hpp"
#include "server/domain/nodes.hpp"

namespace match3::server {

/// What a node among others opens its epochs with.
struct Membership {
    Identity identity;
    std::int64_t lease_ms = 0;
};

/// Brings the schema up to date. If the database is a backup, this restores it: unfinished games become void, and the
/// feed says so. So a backup that somebody merely copies into place is safe too.
void prepare_database(Database& db, const TimelineId& fresh, std::int64_t utc_ms);

/// Closes the node's earlier epoch, if that is still open, and opens its next. With no membership, the node has the
/// database to itself.
Epoch begin_epoch(Database& db, const Membership* membership, std::int64_t utc_ms);

/// The one way to recover: checkpoints the epoch's log, stops its games' clocks, and releases them. It waits for a
/// commit of that epoch that is under way, and does nothing if the epoch has been closed.
void close_epoch(Database& db, Epoch epoch, std::int64_t utc_ms);

/// Closes one epoch whose lease has ended and that no other transaction is using, and returns it.
std::optional<Epoch> close_expired_epoch(Database& db, std::int64_t utc_ms);

}  // namespace match3::server
