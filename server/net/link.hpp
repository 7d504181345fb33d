#pragma once

// A link between two nodes. Each end first sends a greeting, and then frames, as link_cipher.hpp describes. The first
// frame is empty, and proves the key. Each later one holds messages, each behind its length in four bytes.

#include "server/net/connection.hpp"

namespace match3::server {

/// What all links share.
struct LinkPort {
    Registry& registry;
    LinkKey key;
    LinkHandler& handler;
    /// Accepted links whose other end has yet to prove the key.
    int unproven = 0;
};

void serve_link(LinkPort& port, Socket socket);
/// Returns the link's number. The socket is not open yet.
std::uint64_t dial_link(LinkPort& port, Socket socket, const Address& address);

}  // namespace match3::server
