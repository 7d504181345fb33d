#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"
#include "server/domain/world.hpp"
#include "server/services/replay_keys.hpp"

namespace match3::server {

/// The server's own secrets. They live in the database, so a backup of it is complete, but for a wrapping secret.
struct Keys {
    /// Makes any that are missing. Needs a transaction that writes.
    static Keys load(Database& db, World& world, KeySettings settings = {});

    /// The token that a request key always gives. Nobody can work it out without the server.
    [[nodiscard]] std::string token_for(std::string_view request_key) const;

    std::shared_ptr<ReplayKeys> replay = std::make_shared<ReplayKeys>();
    Bytes<32> token{};
};

/// What is stored of a token. Looking that up takes no time that depends on how much of a guess was right.
[[nodiscard]] Hash token_hash(std::string_view token);

/// Whether the text is `least` to 64 letters, digits, "-" and "_".
[[nodiscard]] bool is_request_key(std::string_view text, std::size_t least);

}  // namespace match3::server
