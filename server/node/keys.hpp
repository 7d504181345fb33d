#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/node/world.hpp"
#include "server/storage/store.hpp"

namespace match3::server {

/// The server's own secrets. They live in the database, so a backup of it is complete.
struct Keys {
    /// Makes any that are missing. Needs a transaction that writes.
    static Keys load(Store& store, World& world);

    /// The token that a request key always gives. Nobody can work it out without the server.
    [[nodiscard]] std::string token_for(std::string_view request_key) const;

    /// Newest first; that one signs.
    std::vector<SigningKey> replay;
    Bytes<32> token{};
};

/// What is stored of a token. Looking that up takes no time that depends on how much of a guess was right.
[[nodiscard]] Hash token_hash(std::string_view token);

/// Whether the text is `least` to 64 letters, digits, "-" and "_".
[[nodiscard]] bool is_request_key(std::string_view text, std::size_t least);

}  // namespace match3::server
