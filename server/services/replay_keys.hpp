#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/domain/world.hpp"
#include "server/store/signing_keys.hpp"

namespace match3::server {

/// What the operator says of the keys, from outside the database.
struct KeySettings {
    /// With one, the key that signs is stored encrypted, and no other is stored at all.
    std::string wrapping_secret;
    /// A key that is to be replaced if it cannot be unwrapped.
    std::optional<PublicKey> replace;
    /// These are revoked at a start, since a restore may have undone that.
    std::set<PublicKey> revoked;
    /// Told of revoked keys, for the next start's `revoked`. It may write files. Optional.
    std::function<void(const PublicKey&)> remember_revoked;
};

struct ListedKey {
    PublicKey key{};
    std::int64_t created_ms = 0;
    std::optional<std::int64_t> revoked_ms;
    /// Whether a backup holds its secret in the clear.
    bool exposed = false;
};

/// The keys that sign replays. The database says which they are, so a rotation or a revocation holds from its commit
/// on, whether or not this node hears of it. Any thread may call.
class ReplayKeys {
public:
    // Anybody may ask for the list.
    static constexpr std::size_t most = 1'000;

    /// `cannot_wrap`: the newest key is wrapped by a secret that this node lacks, so it must not make the next.
    enum class Change : std::uint8_t { done, done_before, unknown_key, too_many, cannot_wrap };

    explicit ReplayKeys(KeySettings settings = {}) : settings_(std::move(settings)) {}

    [[nodiscard]] const KeySettings& settings() const { return settings_; }

    /// Throws `std::runtime_error`, with the way out, if these settings do not open the key that signs.
    void check(Database& db);
    /// For a start: checks, and brings the database into line with the settings.
    void prepare(Database& db, World& world);

    const SigningKey& signer(Database& db);
    /// Newest first; that one signs.
    std::vector<ListedKey> list(Database& db);

    // `secret` is that of the new key, if one is made.

    /// Lets a new key sign in place of `old`, if that still does.
    Change rotate(Database& db, const PublicKey& old, const Bytes<32>& secret, std::int64_t utc_ms);
    /// If it is the one that signs, a new one takes its place.
    Change revoke(Database& db, const PublicKey& key, const Bytes<32>& secret, std::int64_t utc_ms);

private:
    /// Null if its secret is gone, or wrapped by another than ours.
    const SigningKey* open(const StoredKey& stored);
    const SigningKey& pair_from(const Bytes<32>& secret);
    PublicKey public_half(const StoredKey& stored);
    void add(Database& db, const Bytes<32>& secret, std::int64_t utc_ms);
    void mark_revoked(Database& db, const StoredKey& stored, std::int64_t utc_ms);

    const KeySettings settings_;
    std::mutex mutex_;
    /// By their secrets. Making a pair costs as much as signing.
    std::map<Bytes<32>, SigningKey> pairs_;
    bool has_warned_ = false;
};

}  // namespace match3::server
