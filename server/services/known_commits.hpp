#pragma once

#include <mutex>

#include "server/domain/history.hpp"
#include "server/services/recovery.hpp"

namespace match3::server {

/// The commits that a node knows the database to have made. Each recovery looks for them, and if one is missing, does
/// what a restore does. A commit whose answer was lost is not known. Any thread may call.
class KnownCommits {
public:
    explicit KnownCommits(const Bytes<32>& random_seed) : seed_(random_seed) {}

    // More for the next recovery to look for.

    /// Of an earlier process.
    void recall(const Receipt& receipt);
    /// Only one that the server is proved to have given out.
    void witness(const Cursor& cursor);

    /// The transaction of a recovery.
    Epoch begin_epoch(Database& db, const Membership* membership, std::int64_t utc_ms);
    /// That has been committed.
    void epoch_begun();

    /// The last step of a transaction that has no row in the log. Returns whether there is a commit to remember.
    [[nodiscard]] static bool mark(Database& db, Epoch epoch, std::size_t writer);
    /// The database has acknowledged a commit of the latest epoch. `logged` is its number if it has a row in the log.
    void committed(std::size_t writer, CommitNumber logged, bool marked);

    /// Of the latest epoch that has begun. Before the first, its epoch is 0.
    [[nodiscard]] Receipt receipt() const;

private:
    /// What a recovery has to find.
    struct Evidence {
        std::vector<Receipt> receipts;
        std::vector<Cursor> cursors;

        [[nodiscard]] std::optional<Loss> find_loss(Database& db, std::int64_t utc_ms) const;
    };

    /// What the recovery under way will have done, if it is committed.
    struct Recovery {
        Receipt receipt;
        std::optional<std::int64_t> voided;
    };

    mutable std::mutex mutex_;
    Bytes<32> seed_;
    Receipt own_;
    Evidence others_;
    Recovery recovery_;
};

}  // namespace match3::server
