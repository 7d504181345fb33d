#pragma once

// What nodes that share a database know of each other through it.

#include "server/domain/records.hpp"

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

}  // namespace match3::server
