#include "server/services/keys.hpp"

#include <algorithm>
#include "server/store/secrets.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_request_key_length = 64;
constexpr std::string_view replay_purpose = "replay";

std::vector<Bytes<32>> load_or_make(Database& db, World& world, std::string_view purpose) {
    if (secrets::of(db, purpose).empty()) secrets::add(db, purpose, world.random<32>(), world.utc_ms());
    return secrets::of(db, purpose);
}

}  // namespace

const SigningKey& ReplayKeys::signer(Database& db) {
    const auto stored = secrets::of(db, replay_purpose);
    if (stored.empty()) throw StorageError("the database has no key to sign replays with");
    return pair_from(stored.front());
}

std::vector<PublicKey> ReplayKeys::public_keys(Database& db) {
    std::vector<PublicKey> keys;
    for (const Bytes<32>& secret : secrets::of(db, replay_purpose)) keys.push_back(pair_from(secret).public_key());
    return keys;
}

ReplayKeys::Rotation ReplayKeys::rotate(Database& db, const PublicKey& old, const Bytes<32>& secret,
                                        std::int64_t utc_ms) {
    db.exclude_others();
    const auto keys = public_keys(db);
    const auto found = std::find(keys.begin(), keys.end(), old);
    if (found == keys.end()) return Rotation::unknown_key;
    if (found != keys.begin()) return Rotation::done_before;
    if (keys.size() >= most) return Rotation::too_many;
    secrets::add(db, replay_purpose, secret, utc_ms);
    return Rotation::done;
}

const SigningKey& ReplayKeys::pair_from(const Bytes<32>& secret) {
    const std::lock_guard lock(mutex_);
    return pairs_.try_emplace(secret, secret).first->second;
}

Keys Keys::load(Database& db, World& world) {
    db.exclude_others();
    Keys keys;
    load_or_make(db, world, replay_purpose);
    keys.token = load_or_make(db, world, "token").front();
    return keys;
}

std::string Keys::token_for(std::string_view request_key) const {
    // Hashing the request key first fixes the length, so no token can be extended into another.
    return to_hex(sha256({view(token), view(sha256({request_key}))}));
}

Hash token_hash(std::string_view token) {
    return sha256({token});
}

bool is_request_key(std::string_view text, std::size_t least) {
    const auto allowed = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_';
    };
    return text.size() >= least && text.size() <= max_request_key_length &&
           std::all_of(text.begin(), text.end(), allowed);
}

}  // namespace match3::server
