#pragma once

// Epochs, each of which is one run of a node, with their leases and their log of moves.

#include "server/db/database.hpp"
#include "server/domain/nodes.hpp"
#include "server/store/log_row.hpp"

namespace match3::server::epochs {

/// For a node that has the database to itself.
Epoch open(Database& db);
/// Leases go by the database's clock.
Epoch open(Database& db, const Identity& identity, std::int64_t lease_ms);
/// Waits for a commit of the epoch that is under way. Gives its last heartbeat, or nothing if it was closed before.
std::optional<std::int64_t> close(Database& db, Epoch epoch);
/// Fails the transaction if the epoch has been closed, and otherwise keeps it open until that ends.
void require_open(Database& db, Epoch epoch);
void heartbeat(Database& db, Epoch epoch, std::int64_t steady_ms);
void renew(Database& db, Epoch epoch, bool draining, std::int64_t lease_ms);

// Both lists have the oldest first.
std::vector<Epoch> all_open(Database& db);
std::vector<Member> members(Database& db);
/// One whose lease has ended and that no other transaction is using, or 0.
Epoch find_expired(Database& db, std::int64_t shared_ms);
/// Waits for the commits that are under way. Until the transaction ends, no epoch commits, begins or is closed.
void exclude_all(Database& db);

std::int64_t log_position(Epoch epoch, CommitNumber commit);
void write_log(Database& db, Epoch epoch, CommitNumber commit, std::string_view entries);
/// Gives `visit` each row in order, with a number that rises.
void read_log(
    Database& db, Epoch epoch,
    const std::function<void(std::int64_t position, std::string_view entries, std::uint32_t games_crc)>& visit);
// These two note how far the log went.
void trim_log(Database& db, Epoch epoch, CommitNumber first_kept);
void delete_log(Database& db, Epoch epoch);
/// With all logs and notices, for a database whose nodes are of another history.
void forget_all(Database& db);

}  // namespace match3::server::epochs
