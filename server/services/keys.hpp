#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"
#include "server/domain/world.hpp"

namespace match3::server {

/// The keys that sign replays. The database says which they are, so a rotation holds from its commit on, whether or not
/// this node hears of it. Any thread may call.
class ReplayKeys {
public:
    // Anybody may ask for the list.
    static constexpr std::size_t most = 1'000;

    enum class Rotation : std::uint8_t { done, done_before, unknown_key, too_many };

    const SigningKey& signer(Database& db);
    /// Newest first; that one signs.
    std::vector<PublicKey> public_keys(Database& db);
    /// Lets a new key sign in place of `old`, if that still does.
    Rotation rotate(Database& db, const PublicKey& old, const Bytes<32>& secret, std::int64_t utc_ms);

private:
    const SigningKey& pair_from(const Bytes<32>& secret);

    std::mutex mutex_;
    /// Making a pair costs as much as signing.
    std::map<Bytes<32>, SigningKey> pairs_;
};

/// The server's own secrets. They live in the database, so a backup of it is complete.
struct Keys {
    /// Makes any that are missing. Needs a transaction that writes.
    static Keys load(Database& db, World& world);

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
