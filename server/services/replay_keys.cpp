#include "server/services/replay_keys.hpp"

#include <sodium.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "server/log/log.hpp"

namespace match3::server {
namespace {

using Wrapped = Bytes<sizeof(Bytes<32>) + crypto_secretbox_MACBYTES>;

// The public key is the nonce: no two secrets have the same.
static_assert(sizeof(PublicKey) >= crypto_secretbox_NONCEBYTES && sizeof(Hash) == crypto_secretbox_KEYBYTES);

Hash wrapping_key(const std::string& wrapping_secret) {
    return sha256({"match3 wraps its signing key with ", wrapping_secret});
}

Wrapped wrap(const Bytes<32>& secret, const PublicKey& key, const std::string& wrapping_secret) {
    Wrapped wrapped{};
    crypto_secretbox_easy(wrapped.data(), secret.data(), secret.size(), key.data(),
                          wrapping_key(wrapping_secret).data());
    return wrapped;
}

std::optional<Bytes<32>> unwrap(const StoredKey& stored, const std::string& wrapping_secret) {
    const auto wrapped = from_bytes<Wrapped>(stored.wrapped);
    if (!wrapped || !stored.public_key) return std::nullopt;
    Bytes<32> secret{};
    const int outcome = crypto_secretbox_open_easy(secret.data(), wrapped->data(), wrapped->size(),
                                                   stored.public_key->data(), wrapping_key(wrapping_secret).data());
    return outcome == 0 ? std::optional(secret) : std::nullopt;
}

}  // namespace

void ReplayKeys::check(Database& db) {
    const auto newest = signing_keys::newest(db);
    if (!newest || open(*newest) != nullptr || public_half(*newest) == settings_.replace) return;
    const bool missing = settings_.wrapping_secret.empty();
    throw std::runtime_error(
        std::string("the key that signs replays is wrapped, and ") +
        (missing ? "no wrapping-secret is set" : "wrapping-secret is not the one that wrapped it") +
        "; give that secret, or start with --replace-signing-key " + to_hex(public_half(*newest)) +
        " to sign with a new " + (missing ? "key that is not wrapped" : "key under this secret") +
        ", which keeps old replays valid");
}

void ReplayKeys::prepare(Database& db, World& world) {
    check(db);
    const bool wraps = !settings_.wrapping_secret.empty();
    for (const StoredKey& stored : signing_keys::all(db)) {
        const PublicKey key = public_half(stored);
        if (!stored.revoked_ms && settings_.revoked.contains(key)) {
            log::warn("a revoked key was trusted by the database, and is revoked now", {{"key", to_hex(key)}});
            mark_revoked(db, stored, world.utc_ms());
        } else if (wraps && stored.secret) {
            signing_keys::erase_secret(db, stored.number, key);
        }
    }
    const auto newest = signing_keys::newest(db);
    if (newest && open(*newest) != nullptr) return;
    add(db, world.random<32>(), world.utc_ms());
    const SigningKey& key = signer(db);
    if (newest) {
        log::info("signing key replaced", {{"key", to_hex(key.public_key())}, {"wrapped", wraps ? "yes" : "no"}});
    }
}

const SigningKey& ReplayKeys::signer(Database& db) {
    const auto newest = signing_keys::newest(db);
    if (!newest) throw StorageError("the database has no key to sign replays with");
    if (const SigningKey* key = open(*newest)) return *key;
    // Nodes get a new wrapping secret one at a time. Until its turn, each goes on with the key that it has.
    const std::vector<ListedKey> listed = list(db);
    const std::lock_guard lock(mutex_);
    for (const ListedKey& each : listed) {
        const auto held =
            std::ranges::find(pairs_, each.key, [](const auto& pair) { return pair.second.public_key(); });
        if (each.revoked_ms || held == pairs_.end()) continue;
        if (!std::exchange(has_warned_, true)) {
            log::warn("this node signs with an old key until it is restarted with the others' wrapping-secret");
        }
        return held->second;
    }
    throw StorageError("this node has no key to sign replays with; restart it with the others' wrapping-secret");
}

std::vector<ListedKey> ReplayKeys::list(Database& db) {
    std::vector<ListedKey> keys;
    for (const StoredKey& stored : signing_keys::all(db)) {
        keys.push_back({public_half(stored), stored.created_ms, stored.revoked_ms, stored.secret.has_value()});
    }
    return keys;
}

ReplayKeys::Change ReplayKeys::rotate(Database& db, const PublicKey& old, const Bytes<32>& secret,
                                      std::int64_t utc_ms) {
    db.exclude_others();
    const std::vector<StoredKey> all = signing_keys::all(db);
    const auto found = std::ranges::find(all, old, std::bind_front(&ReplayKeys::public_half, this));
    if (found == all.end()) return Change::unknown_key;
    if (found != all.begin()) return Change::done_before;
    if (all.size() >= most) return Change::too_many;
    if (open(*found) == nullptr) return Change::cannot_wrap;
    add(db, secret, utc_ms);
    return Change::done;
}

ReplayKeys::Change ReplayKeys::revoke(Database& db, const PublicKey& key, const Bytes<32>& secret,
                                      std::int64_t utc_ms) {
    if (const Change replaced = rotate(db, key, secret, utc_ms);
        replaced != Change::done && replaced != Change::done_before) {
        return replaced;
    }
    for (const StoredKey& stored : signing_keys::all(db)) {
        if (public_half(stored) != key || stored.revoked_ms) continue;
        mark_revoked(db, stored, utc_ms);
        return Change::done;
    }
    return Change::done_before;
}

const SigningKey* ReplayKeys::open(const StoredKey& stored) {
    const auto secret = stored.secret ? stored.secret : unwrap(stored, settings_.wrapping_secret);
    return secret ? &pair_from(*secret) : nullptr;
}

const SigningKey& ReplayKeys::pair_from(const Bytes<32>& secret) {
    const std::lock_guard lock(mutex_);
    return pairs_.try_emplace(secret, secret).first->second;
}

PublicKey ReplayKeys::public_half(const StoredKey& stored) {
    return stored.secret ? pair_from(*stored.secret).public_key() : stored.public_key.value_or(PublicKey{});
}

void ReplayKeys::add(Database& db, const Bytes<32>& secret, std::int64_t utc_ms) {
    if (settings_.wrapping_secret.empty()) return signing_keys::add_plain(db, secret, utc_ms);
    const PublicKey key = SigningKey(secret).public_key();
    signing_keys::add_wrapped(db, key, view(wrap(secret, key, settings_.wrapping_secret)), utc_ms);
}

void ReplayKeys::mark_revoked(Database& db, const StoredKey& stored, std::int64_t utc_ms) {
    signing_keys::erase_secret(db, stored.number, public_half(stored));
    signing_keys::mark_revoked(db, stored.number, utc_ms);
}

}  // namespace match3::server
