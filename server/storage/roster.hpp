#pragma once

// What nodes that share a database know of each other through it.

#include "server/storage/store.hpp"

namespace match3::server {

/// Random, and the same for all of one process's epochs.
using NodeId = Bytes<16>;

struct Identity {
    NodeId node{};
    /// HOST:PORT, where other nodes reach it.
    std::string address;
    std::string release;
    std::int64_t started_ms = 0;
};

/// An open epoch.
struct Member {
    Epoch epoch = 0;
    Identity identity;
    bool draining = false;
    std::int64_t lease_ms = 0;
};

/// Stored by number.
enum class NoticeKind : std::uint8_t {
    // About a player.
    banned = 1,
    signed_out,
    moved,
    deleted,
    renamed = 8,
    invited,
    // About a node.
    drain = 5,
    undrain,
    levels_reloaded
};

struct Notice {
    NoticeKind kind{};
    Bytes<16> subject{};
    /// If there is one, a connection that another token opened stays.
    std::optional<Hash> token;
    std::int64_t number = 0;
};

/// Like `Store`, it runs in the caller's transaction and throws `StorageError`. Leases go by the database's clock.
class Roster {
public:
    explicit Roster(Store& store) : store_(store), database_(store.database()) {}

    /// Closes the node's earlier epoch, if that is still open, and opens its next.
    Epoch join(const Identity& identity, std::int64_t lease_length_ms, std::int64_t utc_ms);
    void renew(Epoch epoch, bool draining, std::int64_t lease_ms);
    /// Oldest first.
    std::vector<Member> members();
    /// Closes one epoch whose lease has ended and that no other transaction is using, and returns it.
    std::optional<Epoch> close_expired(std::int64_t utc_ms);

    void post(const Notice& notice);
    /// Oldest first.
    std::vector<Notice> notices_after(std::int64_t number);
    /// 0 if there is none.
    std::int64_t last_notice();
    void delete_notices(std::int64_t last);

private:
    Store& store_;
    Database& database_;
};

}  // namespace match3::server
